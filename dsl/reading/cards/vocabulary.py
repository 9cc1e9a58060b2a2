"""The words that designers put at the head of a column, or on a row of totals.

Words are compared without case or accents, and with Arabic letters made Persian, so the lists here
are written that way too.
"""

import re
import unicodedata

_ARABIC_KEYBOARD = str.maketrans("يكىı", "یکیi", "\u200c")


def _words(text: str) -> list[str]:
    text = text[:60]  # A longer text is no familiar heading, and cells can be very long.
    text = re.sub("(?<=[a-z])(?=[A-Z])", " ", text).replace("#", " number ").casefold()
    if not text.isascii():
        split = unicodedata.normalize("NFKD", text).translate(_ARABIC_KEYBOARD)
        text = "".join(letter for letter in split if not unicodedata.combining(letter))
    return re.findall(r"[^\W_]+", text)


def _set(*lines: str) -> frozenset[str]:
    return frozenset(" ".join(lines).split())


_CARD = _set(
    "card cards carte cartes carti cartii cartilor carta cartas karte karten kaart",
    "کارت کارتها ها карта карты карт",
)
_LINKS = _set("of in the per to de des di da du la der im в در")
_DECK = _set("deck pachet mazo mazzo دسته колоде")
_NUMBER = _set("number num no nr numar numarul nombre nb numero")
_NAME = _set(
    "name nume numele denumire denumirea nom nombre nome naam namn navn nazwa nazev nev isim",
    "kartenname cardname نام اسم имя название назва 名前 名称 カート名",
)
_TITLE = _set("title titlu titlul titre titulo titolo titel عنوان")
_QUANTITY = _set(
    "qty qnty qtty quantity quantities count copies cantitate cantitatea cant bucati buc copii",
    "exemplare anzahl menge stuckzahl kopien quantite qte exemplaires cantidad copias quantidade",
    "qtd quantita copie aantal antal ilosc pocet darab adet تعداد نسخه الکمیة количество кол",
    "кількість 枚数 数量",
)
_MAYBE_QUANTITY = _NUMBER | _set("amount amt cnt copy freq frequency repeat times multiples عدد")
_AROUND_QUANTITY = _CARD | _LINKS | _DECK | _NUMBER | _set("item total print во")
_TOTAL = _set(
    "total totals totale totales totaal subtotal sum suma summe gesamt razem toplam",
    "итого всего جمع مجموع 合計",
)
_AROUND_TOTAL = _AROUND_QUANTITY | _QUANTITY | _set("grand sub all general کل")
_REMARKS = _set(
    "note notes comment comments remark remarks todo designer designers dev internal private",
    "playtest playtesting notite comentariu comentarii observatii notiz notizen kommentar",
    "anmerkung anmerkungen remarques commentaire notas comentarios یادداشت یادداشتها заметки",
)
_COMMON = _set(
    "id type kind cost price value points vp text description effect ability notes image art",
    "suit rank color colour rarity category tip valoare puncte efect descriere culoare typ",
    "kosten wert farbe tipo نوع هزینه ارزش امتیاز توضیحات رنگ قیمت",
)


def naming(heading: str) -> int:
    """How surely a column holds the cards' names: 2 for `Card name`, 1 for `Title`, or 0."""
    words = set(_words(heading)) - _LINKS
    if len(own := words - _CARD) == 1 and own <= _NAME and not is_quantity(heading):
        return 2
    return int(bool(words) and own <= _TITLE)


def is_quantity(heading: str) -> bool:
    """`Qty`, `item-count`, `Number of cards` or `# in deck`; but not `Word count`."""
    words = set(_words(heading))
    own = words - _AROUND_QUANTITY
    if own:
        return own <= _QUANTITY
    return bool(words & _LINKS and words & (_CARD | _DECK) and words & (_NUMBER | _DECK) - _NAME)


def may_be_quantity(heading: str) -> bool:
    """`Number` and `Amount` are quantities in some lists, and printed on the cards in others."""
    own = set(_words(heading)) - _LINKS - _DECK - {"cards"}
    return len(own) == 1 and own <= _MAYBE_QUANTITY


def is_for_remarks(heading: str) -> bool:
    """`Notes`, `Designer comments` or `To do`."""
    words = _words(heading)
    return not _REMARKS.isdisjoint([*words, "".join(words)])


def known_headings(texts: list[str]) -> int:
    """How many different cells of a row are familiar headings."""
    return sum(
        " ".join(_words(text)) in _COMMON or naming(text) > 0 or is_quantity(text)
        for text in set(texts[:30])
    )


def is_total(label: str) -> bool:
    """`Total`, `Sum:` or `Total cards`; but not `Total Eclipse`."""
    own = set(_words(label)) - (_AROUND_TOTAL - _TOTAL)
    return len(own) == 1 and own <= _TOTAL


def mentions_total(label: str) -> bool:
    return not _TOTAL.isdisjoint(_words(label))
