"""Tell which column of a class list holds what."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from grader.course.errors import Refused
from grader.lms.sheet import cell_at
from grader.textfiles import Row

_ROWS_TO_SAMPLE = 50
_MAX_COLUMNS = 200  # a gradebook has more, but its people come first
_ADD_A_HEADER = "Put a row such as name,email,id,section above the students."


class Field(StrEnum):
    NAME = "name"
    GIVEN = "given name"
    FAMILY = "family name"
    EMAIL = "email"
    ID = "id"
    LOGIN = "login"
    SECTION = "section"
    ROLE = "role"


# Without case, accents or punctuation. Where a file has several of one field, the earlier wins.
_HEADERS = {
    Field.NAME: """fullname studentname name namelastfirst lastfirst lastnamefirstname sortablename
        displayname student students participant vollstandigername nomcomplet nombrecompleto nom
        nombre nome naam""",
    Field.GIVEN: """firstname givenname givennames firstnames forename forenames first given fname
        studentfirstname preferredfirstname vorname prenom voornaam""",
    Field.FAMILY: """lastname familyname surname last family lname studentlastname nachname
        familienname nomdefamille apellido apellidos cognome sobrenome achternaam""",
    Field.EMAIL: """email emailaddress studentemail universityemail schoolemail campusemail mail
        emailadresse adressedecourriel courriel adresseemail direcciondecorreo correo""",
    Field.ID: """studentid studentnumber studentno studentidnumber sisuserid sisid idnumber sid
        universityid campusid matriculationnumber matrikelnummer idnummer numerodidentification
        numerodeid orgdefinedid emplid rollnumber rollno id uid userid""",
    Field.LOGIN: "sisloginid loginid login username netid",
    Field.SECTION: """section sections sectionname labsection lab groups group gruppen groupes
        grupos""",
    Field.ROLE: "role roles",
}
_MEANINGS = {
    header: (field, rank)
    for field, headers in _HEADERS.items()
    for rank, header in enumerate(headers.split())
}


@dataclass
class Columns:
    places: dict[Field, int]
    named: int = 0  # how many of them a header names
    twice: str = ""  # a header that two different columns have

    @property
    def has_names(self) -> bool:
        return not self.places.keys().isdisjoint((Field.NAME, Field.GIVEN, Field.FAMILY))

    def cell(self, row: Row, field: Field) -> str:
        return cell_at(row.cells, self.places[field]) if field in self.places else ""

    def name(self, row: Row) -> str:
        parts = (self.cell(row, field) for field in (Field.GIVEN, Field.NAME, Field.FAMILY))
        return " ".join(filter(None, parts))

    def require_enough(self, header: Row | None) -> None:
        if header is None:
            return
        found = f"Line {header.line} has the headers {_listed(header.cells)}"
        if self.twice:
            raise Refused(f"{found}, with {self.twice!r} twice. Remove or rename one.")
        if self.places.keys().isdisjoint((Field.EMAIL, Field.ID, Field.LOGIN)):
            raise Refused(f"{found}. A roster needs a column called email or id.")
        if not self.has_names and (self._others(header) or Field.EMAIL not in self.places):
            raise Refused(f"{found}. Call one column name, or two first name and last name.")

    def describe(self, header: Row | None) -> list[str]:
        uses = (
            f"{field} from " + (repr(text) if text else f"column {place + 1}")
            for field, place in self.places.items()
            for text in [cell_at(header.cells, place) if header else ""]
        )
        if header is None:
            return [f"There is no header. Read only {', '.join(uses)}."]
        others = self._others(header)
        return [f"Read {', '.join(uses)}.", *[f"Not used: {_listed(others)}."] * bool(others)]

    def _others(self, header: Row) -> list[str]:
        used = set(self.places.values())
        return [cell for place, cell in enumerate(header.cells) if cell and place not in used]


def columns_by_header(header: Row, body: Sequence[Row]) -> Columns:
    cells = header.cells[:_MAX_COLUMNS]
    if any("@" in cell for cell in cells):
        return Columns({})
    known = [(meaning, at) for at, cell in enumerate(cells) if (meaning := _meaning(cell))]
    columns, ranks = Columns({}), {}
    for (field, rank), place in sorted(
        known, key=lambda each: (not any(_values(body, each[1])), each)
    ):
        if field not in columns.places:
            columns.places[field], ranks[field] = place, rank
        elif rank == ranks[field] and any(values := _values(body, place)):
            differs = values != _values(body, columns.places[field])
            columns.twice = cells[place] if differs else columns.twice
    places = columns.places = dict(sorted(columns.places.items(), key=lambda each: each[1]))
    columns.named = len(places)
    if Field.NAME in places and (halves := places.keys() & {Field.GIVEN, Field.FAMILY}):
        # Beside "Vorname", "Name" is the family name. Beside both halves, it is the whole.
        whole = len(halves) == 2 or _holds(body, places[Field.NAME], places[next(iter(halves))])
        for half in halves if whole else ():
            del places[half]
    if places and Field.EMAIL not in places:
        free = [at for at in _address_places(body) if at not in places.values()]
        if len(free) == 1:
            places[Field.EMAIL] = free[0]
    return columns


def columns_by_shape(rows: Sequence[Row]) -> Columns:
    """With no header, only what cannot be mistaken: an address, one name and one number."""
    body = [row for row in rows if any("@" in cell for cell in row.cells)]
    if len(emails := _address_places(body)) != 1:
        raise Refused(f"No header says which column is which. {_ADD_A_HEADER}")
    places = {Field.EMAIL: emails[0]}
    for place in range(min(max(len(row.cells) for row in body), _MAX_COLUMNS)):
        if place != emails[0] and (values := [each for each in _values(body, place) if each]):
            numbered = _mostly(values, r"\d{3}")
            field = Field.ID if numbered else Field.NAME
            first = places.setdefault(field, place)
            # After whole names, more text is not the other half of a name, and can be left.
            spare = not numbered and _mostly(_values(body, first), " ") and place > emails[0]
            if first != place and not spare:
                raise Refused(f"No header says what column {place + 1} holds. {_ADD_A_HEADER}")
    return Columns(places)


def _meaning(header: str) -> tuple[Field, int] | None:
    plain = unicodedata.normalize("NFKD", header).casefold()
    forms = plain, plain.partition("(")[0]  # as in "Email (university)"
    keys = (re.sub(r"[^a-z0-9]", "", form.replace("#", "number")) for form in forms)
    return next((_MEANINGS[key] for key in keys if key in _MEANINGS), None)


def _values(rows: Sequence[Row], place: int) -> list[str]:
    return [cell_at(row.cells, place) for row in rows[:_ROWS_TO_SAMPLE]]


def _mostly(values: Sequence[str], pattern: str) -> bool:
    return sum(bool(re.search(pattern, each)) for each in values) * 2 > len(values)


def _holds(rows: Sequence[Row], whole: int, part: int) -> bool:
    pairs = list(zip(_values(rows, part), _values(rows, whole), strict=True))
    return sum(half in name for half, name in pairs) * 2 > len(pairs)


def _address_places(rows: Sequence[Row]) -> list[int]:
    sample = rows[:_ROWS_TO_SAMPLE]
    places = range(min(max((len(row.cells) for row in sample), default=0), _MAX_COLUMNS))
    return [at for at in places if _mostly(_values(sample, at), "@")]


def _listed(cells: Sequence[str]) -> str:
    named = [repr(cell[:40]) for cell in cells if cell]
    return ", ".join(named[:12]) + (" and more" if len(named) > 12 else "")
