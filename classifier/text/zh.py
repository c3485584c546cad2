"""Chinese: jieba's segmentation and parts of speech. Words do not inflect, so each is its own stem."""

from functools import lru_cache

import rjieba

from classifier.text.language import WORD, Language, PartOfSpeech, TextToken

STOP_WORDS = (
    "的 地 得 了 着 过 之 所 吗 呢 吧 啊 呀 哦 嘛 啦 么 我 你 您 他 她 它 我们 你们 他们 她们 它们 咱们 自己 "
    "这 那 这个 那个 这些 那些 这里 那里 这样 那样 其 此 该 各 每 某 一个 一些 个 些 是 在 于 从 自 向 往 "
    "对 对于 关于 把 被 给 让 跟 与 和 及 以及 同 或 或者 而 而且 并 并且 以 为 为了 因 因为 所以 因此 "
    "由 由于 则 即 等 等等 就 也 又 将 会 来 去 到 上 下 中 里"
)
PART_OF_INITIAL = {
    **dict.fromkeys("nstfjli", PartOfSpeech.NOUN),
    **dict.fromkeys("abz", PartOfSpeech.ADJECTIVE),
    **dict.fromkeys("mq", PartOfSpeech.NUMERAL),
    **dict.fromkeys("uy", PartOfSpeech.PARTICLE),
    **dict.fromkeys("eo", PartOfSpeech.INTERJECTION),
    "v": PartOfSpeech.VERB,
    "d": PartOfSpeech.ADVERB,
    "r": PartOfSpeech.PRONOUN,
    "p": PartOfSpeech.ADPOSITION,
    "c": PartOfSpeech.CONJUNCTION,
}
"""By the first letter of a tag in jieba's dictionary."""


@lru_cache(200_000)
def _tagged(word: str) -> PartOfSpeech:
    # A compound's head comes last.
    return PART_OF_INITIAL.get(rjieba.tag(word)[-1][1][:1], PartOfSpeech.UNKNOWN)


class Chinese(Language):
    code = "zh"
    shortest_word = 1
    stop_words = frozenset(STOP_WORDS.split())

    def words(self, text: str) -> list[str]:
        return [word for run in WORD.findall(self.lower(text)) for word in rjieba.cut(run)]

    def tokens(self, text: str) -> list[TextToken]:
        return [
            TextToken(self.lower(word), run.start() + start, run.start() + end)
            for run in WORD.finditer(text)
            for word, start, end in rjieba.tokenize(run[0])
        ]

    def part_of_speech(self, word: str) -> PartOfSpeech:
        return _tagged(word) if word.isalpha() and not word.isascii() else super().part_of_speech(word)


LANGUAGE = Chinese()
