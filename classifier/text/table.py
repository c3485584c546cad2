"""What Keta knows of each language that needs no module of its own. Words are written with no accents."""

from typing import NamedTuple


class Traits(NamedTuple):
    name: str
    """In the language itself, as its speakers would look for it in a list."""
    snowball: str | None = None
    function_words: str = ""
    excluders: str = ""
    """Words after which a title lists what it leaves out."""
    catch_all: str = ""
    """A pattern for the titles that take whatever fits nowhere else."""
    adjectives: str = ""
    """A pattern for their endings, if they stand before the word that names the thing."""
    joints: tuple[str, ...] = ()
    """The letters that may stand between the parts of a compound, if words are written so."""
    respellings: tuple[tuple[str, str], ...] = ()
    """Patterns and their replacements, for a text in lower case with no accents."""
    endings: tuple[tuple[str, str], ...] = ()
    """Endings that the stemmer knows only with their accents."""


def _both_genders(endings: str) -> tuple[str, str]:
    """The second gender's ending is dropped: «Lehrer/in», «vendeur(se)», «técnico/a»."""
    return rf"(?<=[^\W\d])(?:[/*:_·]-?(?:{endings})\b|\(-?(?:{endings})\))|\((?:[mwfdhx]/)+[mwfdhx]\)", ""


TABLE = {
    "ar": Traits("العربية", "arabic", "في من على الى عن مع او و"),
    "ca": Traits(
        "Català",
        "catalan",
        "a al als amb d de del dels el els en i l la les o per un una",
        "excepte llevat",
        r"\baltr[ea]",
        respellings=(_both_genders("a|es"),),
        endings=(("cio", "ció"),),
    ),
    "cs": Traits(
        "Čeština",
        "czech",
        "a do i k na nebo o od po pro s se u v ve z za ze",
        "krome",
        "ostatn|jinde",
        "(?:ov|ck|sk)[yae]|ni",
    ),
    "da": Traits(
        "Dansk",
        "danish",
        "af den det eller en et for fra i med og pa til",
        "undtagen",
        r"\band(?:en|et|re)\b",
        "iske?|lige?",
        ("", "s", "e"),
    ),
    "de": Traits(
        "Deutsch",
        "german",
        "als am an auf aus bei das dem den der des die ein eine einer eines fur im in mit oder sowie u und "
        "vom von zu zum zur",
        "ausgenommen ausser",
        r"\b(?:sonstig|ander|ubrig)",
        adjectives="(?:isch|lich|ig|iv|ell|iert|bar)e[mnrs]?",
        joints=("", "s", "n", "en", "e", "es", "er"),
        respellings=(
            _both_genders("in|innen|r|e|n"),
            (r"(?<=[^\W\d])/-?\w*(?:frau|frauen|in|innen)\b", ""),  # Kaufmann/-frau, Arzt/Ärztin
            ("(?<=[aou])e", ""),  # An umlaut typed as two letters.
        ),
    ),
    "el": Traits(
        "Ελληνικά",
        "greek",
        "απο για η και με ο σε τα την τησ το του των",
        "εκτοσ",
        r"\b(?:αλλ|λοιπ)",
        "ικ(?:οσ|η|ο|οι|εσ|α)",
    ),
    "eo": Traits("Esperanto", "esperanto", "al de el en kaj kun la por", "krom", r"\balia", "aj?"),
    "es": Traits(
        "Español",
        "spanish",
        "a al con de del e el en la las los o para por u un una y",
        "excepto salvo",
        r"\b(?:otr[oa]s?|demas)\b",
        respellings=(_both_genders("a|as|es"),),
        endings=(("cion", "ción"), ("sion", "sión"), ("logia", "logía")),
    ),
    "et": Traits("Eesti", "estonian", "ja ning voi", "", r"\bmuud?\b", "line|lised", ("",)),
    "eu": Traits("Euskara", "basque", "bat edo eta", "", r"\bbeste"),
    "fa": Traits("فارسی", "persian", "از با برای به در را و یا"),
    "fi": Traits("Suomi", "finnish", "ja seka tai", "paitsi", r"\bmuut?\b", "llinen|lliset", ("", "n")),
    "fr": Traits(
        "Français",
        "french",
        "a au aux avec d dans de des du en et l la le les ou par pour sur un une",
        "sauf hors exception exclusion",
        r"\b(?:autres?|divers)\b",
        respellings=(_both_genders("e|es|s|ne|se|euse|trice|rice|ere|iere|ienne|ve|le"),),
        endings=(
            ("ite", "ité"),
            ("ites", "ités"),
            ("iere", "ière"),
            ("ieres", "ières"),
            ("ee", "ée"),
            ("ees", "ées"),
        ),
    ),
    "ga": Traits("Gaeilge", "irish", "agus an ar do i le na no", "seachas", r"\beile\b"),
    "hi": Traits("हिन्दी", "hindi", "और का की के को पर में या लिए से"),
    "hu": Traits("Magyar", "hungarian", "a az egy es vagy", "kiveve", r"\begyeb", "", ("",)),
    "hy": Traits("Հայերեն", "armenian", "եւ կամ համար"),
    "id": Traits(
        "Bahasa Indonesia", "indonesian", "atau dan dari dengan di ke untuk yang", "kecuali", r"\blain"
    ),
    "it": Traits(
        "Italiano",
        "italian",
        "a ad al alla con d da dei del dell della delle degli di e ed gli i il in l la le lo o per su un una",
        "eccetto esclusi escluso escluse esclusa",
        r"\baltr[aeio]\b",
        respellings=(_both_genders("a|e|trice"),),
        endings=(("ita", "ità"),),
    ),
    "kk": Traits("Қазақша", None, "және мен бен пен немесе үшін", "", "басқа|өзге", "[лдт](?:ық|ік)"),
    "lt": Traits("Lietuvių", "lithuanian", "ar bei ir is su", "isskyrus", r"\bkit", "in(?:is|iai)"),
    "ne": Traits("नेपाली", "nepali", "का की को तथा मा र वा"),
    "nl": Traits(
        "Nederlands",
        "dutch",
        "aan de een en het in met of op uit van voor",
        "behalve exclusief uitgezonderd",
        r"\b(?:overig|ander)",
        "ische?|lijke?|ige",
        ("", "s", "en", "e"),
    ),
    "no": Traits(
        "Norsk",
        "norwegian",
        "av den det eller en et for fra i med og pa til",
        "unntatt",
        r"\b(?:annen|annet|andre|ellers)\b",
        "iske?|lige?",
        ("", "s", "e"),
    ),
    "pl": Traits(
        "Polski",
        "polish",
        "a dla do i lub na o od oraz po w z za ze",
        "wyłaczeniem wyjatkiem",
        "pozostał|gdzie indziej",
    ),
    "pt": Traits(
        "Português",
        "portuguese",
        "a ao aos as com da das de do dos e em na nas no nos o os ou para pela pelo por um uma",
        "exceto excepto excluindo",
        r"\b(?:outr[oa]s?|divers[oa]s)\b",
        respellings=(_both_genders("a|as|es"),),
        endings=(
            ("cao", "ção"),
            ("coes", "ções"),
            ("avel", "ável"),
            ("ivel", "ível"),
            ("encia", "ência"),
            ("encias", "ências"),
        ),
    ),
    "ro": Traits(
        "Română", "romanian", "a al ale cu de din in la pe pentru sau si", "exclusiv exceptia", r"\balt[eoi]"
    ),
    "sr": Traits(
        "Српски",
        "serbian",
        "i ili iz na od sa u za и или из на од са у за",
        "osim осим",
        "ostal|остал",
        "sk[iaeo]|ск[иаео]",
    ),
    "st": Traits("Sesotho", "sesotho", "ea ho ka le tsa ya"),
    "sv": Traits(
        "Svenska",
        "swedish",
        "av den det eller en ett for fran i med och pa till",
        "utom",
        r"\b(?:ovrig|annan|annat|andra)",
        "isk[at]?|lig[at]?",
        ("", "s"),
    ),
    "ta": Traits("தமிழ்", "tamil", "அல்லது மற்றும்"),
    "uk": Traits(
        "Українська",
        None,
        "а або в від для до з за зі і із й на по при та у чи",
        "крім окрім",
        r"\bінш",
        "ий|[нвк]ій|(?:ов|льн|ьк|чн)[аеі]",
        respellings=(("(?<=[а-яєії])['’ʼ](?=[яюєї])", ""),),
    ),
    "yi": Traits("ייִדיש", "yiddish", "און דאס די דער מיט פון"),
}
