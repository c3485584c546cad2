"""Which columns hold the names, codes, ids and money: by a column's name first, then by its content."""

import re

from classifier.text.amounts import CURRENCY
from workbooks.codes import CodeMatcher
from workbooks.layouts.column_names import (
    ABOUT_A_PERSON,
    CATEGORY,
    CLASSIFIER,
    LABEL,
    amount_rank,
    code_rank,
    id_rank,
    is_column_name,
    is_named_otherwise,
    means,
    mentions,
    resembles_column_name,
    text_rank,
)
from workbooks.layouts.profiles import DATE, Profile

DOTTED_CODE = re.compile(r"\w{1,3}(\.\d{1,3}){2,}")
RECORD_NUMBER = re.compile(r"([^\W\d]{0,4}|\d\d)-?\d+")
PERSON = re.compile(r"[A-ZА-Я][^\W\d]+,?( [A-ZА-Я][^\d\s]*){1,3}")
PRICED = re.compile(r"(от|до|from) ?\d|\d{3},\d\d$|^\d{1,3}\s\d{3}(,\d\d)?$", re.I)
ROUND = re.compile(r"\d{1,4}0|\d{0,3}99|\d+\.(\d0|99|95|[59])")
ENOUGH_ROWS = 10
FEW_VALUES = 0.2


def text_candidates(profiles: list[Profile]) -> list[Profile]:
    """The likeliest first; several mean that the user must choose."""
    profiles = [profile for profile in profiles if not _holds_objects(profile)] or profiles
    fullest = max((profile.fill for profile in profiles if profile.holds_words), default=0)
    wordy = [profile for profile in profiles if profile.holds_words and profile.fill >= 0.3 * fullest]
    if any(means(profile.name, ABOUT_A_PERSON) for profile in wordy):
        wordy = [profile for profile in wordy if not _names_people(profile)]
    # A column called «Наименование» may hold part numbers.
    named = [p for p in wordy if _text_rank(p) >= 2]
    named = named or [p for p in profiles if _text_rank(p) >= 3 and p.fill >= 0.3 * fullest]
    # Where it is empty, the units or the suppliers beside it must not stand in for the names.
    empty = [profile for profile in profiles if _text_rank(profile) >= 2 and not profile.values]
    if not named and all(_has_another_role(profile) for profile in wordy):
        named = empty
    named = [profile for profile in profiles if _text_rank(profile) == 5 and profile.values] or named
    if named:
        best = max(named, key=_text_rank)
        rivals = [profile for profile in named if _is_rival(profile, best)]
        if _text_rank(best) < 5:
            rivals += [profile for profile in _more_varied(best, wordy) if profile not in rivals]
        return sorted(rivals, key=lambda profile: (-_text_rank(profile), -len(set(profile.values))))
    if not wordy:
        return [p for p in profiles if len(profiles) == 1 and p.share(re.compile(r"[^\W\d]").search)]
    unnamed = [profile for profile in wordy if not is_named_otherwise(profile.name)]
    if not unnamed and len(wordy) > 1:
        return sorted(wordy, key=_richness, reverse=True)
    ranked = sorted(unnamed or wordy, key=_richness, reverse=True)
    rich = [profile for profile in ranked if _richness(profile) >= 0.5 * _richness(ranked[0])]
    rich += [profile for profile in _more_varied(ranked[0], ranked) if profile not in rich]
    return rich + empty if rich[0].labels else rich


def code_candidates(profiles: list[Profile], codes: CodeMatcher | None) -> list[Profile]:
    """Among the columns other than the text. The likeliest first; several mean that the user must choose."""
    scores = {profile.index: _code_score(profile, codes, len(profiles)) for profile in profiles}
    if not any(scores.values()):  # in `id, title, category`, only the category can be meant
        rest = [profile for profile in profiles if not profile.counts_rows and not means(profile.name, "id")]
        scores |= {profile.index: 1 for profile in rest if len(rest) == 1 and means(profile.name, CATEGORY)}
    best = max(scores.values(), default=0)
    # Of two classifiers side by side, the one that never repeats identifies the rows.
    return sorted(
        (p for p in profiles if best and scores[p.index] == best), key=lambda p: (not p.values, p.distinct)
    )


def id_column(profiles: list[Profile]) -> Profile | None:
    def rank(profile: Profile) -> int:
        return profile.rank(id_rank)

    unique = [
        profile for profile in profiles if rank(profile) and profile.fill >= 0.8 and profile.distinct >= 0.8
    ]
    return max(unique, key=rank, default=None)


def amount_column(profiles: list[Profile]) -> Profile | None:
    money = [profile for profile in profiles if amount_rank(profile.name) and profile.holds_numbers]
    return max(money, key=lambda profile: (amount_rank(profile.name), round(profile.fill, 1)), default=None)


def _text_rank(profile: Profile) -> int:
    names = [text for _, text in profile.labels]
    if len(names) > 1 and means(names[-1], "наименование|название|name"):
        return text_rank(" ".join(names[-2:]))  # «Единица измерения / наименование»
    return profile.rank(text_rank)


def _has_another_role(profile: Profile) -> bool:
    return is_named_otherwise(profile.name) or (_text_rank(profile) < 2 and is_column_name(profile.name))


def _names_people(profile: Profile) -> bool:
    return means(profile.name, "(full )?name") and profile.share(PERSON.fullmatch) >= 0.7


def _is_rival(profile: Profile, best: Profile) -> bool:
    """It is named as well as the best, is far more varied, or is a description of every item."""
    variety = len(set(profile.values)) / max(len(set(best.values)), 1)
    describes = mentions(profile.name, "описание|description") and variety >= 0.9
    return _text_rank(profile) == _text_rank(best) or variety > 3 or describes


def _more_varied(best: Profile, others: list[Profile]) -> list[Profile]:
    """A column of a few recurring values is rather a category, however it is named or how long they are."""
    if best.distinct > FEW_VALUES:
        return []
    return [p for p in others if len(set(p.values)) > 3 * len(set(best.values)) and not _has_another_role(p)]


def _holds_objects(profile: Profile) -> bool:
    """A JSON object's own keys are columns too."""
    return profile.share(lambda value: value.startswith('{"')) > 0.9


def _richness(profile: Profile) -> float:
    return profile.length * profile.fill * profile.distinct**0.5


def _code_score(profile: Profile, codes: CodeMatcher | None, others: int) -> float:
    rank = max(profile.rank(code_rank), code_rank(profile.name))
    own_name = profile.labels[-1][1] if profile.labels else ""
    if is_column_name(own_name) and not code_rank(own_name):
        return 0  # «ОКПД2 / Наименование»
    if profile.counts_rows and rank < 2:
        return 0
    is_unknown = not rank and not resembles_column_name(profile.name)
    # Small numbers are codes in many rubricators by chance.
    may_match = (rank or is_unknown) and (rank >= 2 or others == 1 or profile.length > 3)
    # So are many prices: 47.3 is in ОКПД2.
    may_be_prices = not rank and _holds_prices(profile)
    if codes and may_match and profile.share(codes.match) >= (0.95 if may_be_prices else 0.5):
        return 4 + rank
    if may_be_prices:
        return 0
    if rank == 3:
        return 3 if profile.values else 2.5
    if rank == 2:
        return 0 if _is_record_number(profile, others) else 2
    if (
        is_unknown
        and profile.share(lambda value: DOTTED_CODE.fullmatch(value) and not DATE.match(value)) >= 0.7
    ):
        return 1.5
    repeats = profile.distinct < 1 or len(profile.values) < ENOUGH_ROWS
    if others == 1 and rank == 1 and (profile.distinct < 0.8 or not profile.rank(id_rank)):
        return 1
    if others == 1 and is_unknown and repeats and not profile.labels:
        return 1 if profile.holds_codes or (profile.holds_words and profile.distinct <= 0.5) else 0
    return 0


def _holds_prices(profile: Profile) -> bool:
    """Codes are of one width and end in any digit; prices are round, or of any size."""
    values = profile.values
    if not profile.holds_numbers or any(re.match(r"0\d", value) for value in values):
        return False
    if profile.share(CURRENCY.search) > 0.5 or profile.share(PRICED.search) > 0.5:
        return True
    widths = {len(re.split(r"[.,]", value)[0]) for value in values}
    if len(widths) > 1 and len(values) > 4 and profile.distinct > 0.5:
        return True
    return profile.share(ROUND.fullmatch) >= 0.7 and (len(widths) > 1 or profile.distinct > FEW_VALUES)


def _is_record_number(profile: Profile, others: int) -> bool:
    """1C calls its own record numbers «Код»."""
    if mentions(profile.name, CLASSIFIER) or means(profile.name, f"code|{LABEL}"):
        return False
    padded = profile.share(lambda value: "0000" in value[:-1] and len(value) > 7) >= 0.9
    many = len(profile.values) >= ENOUGH_ROWS and others > 1
    return profile.distinct == 1 and (many or padded) and profile.share(RECORD_NUMBER.fullmatch) >= 0.9
