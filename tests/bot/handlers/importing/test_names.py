import pytest

from bot.handlers.importing.names import matches
from engine.basics import Person

TEAM = [
    Person(name, name) for name in ("Ana Ruiz", "Ana Berg", "O’Neil, Ben", "Zoë Müller", "Cy", "Cy Twombly")
]


@pytest.mark.parametrize(
    "expected",
    [
        {"ZOE MULLER": "Zoë Müller", "Ben O'Neil": "O’Neil, Ben", "Cy": "Cy"},
        {"Zoe": "Zoë Müller", "Ana R.": "Ana Ruiz", "Dee": None},
        {"Ana": None},
        {"Ana": "Ana Berg", "Ana Ruiz": "Ana Ruiz"},
        {"Zoe": None, "Müller": None},
        {"???": None, "A": None},
    ],
)
def test_a_name_is_matched_only_where_one_person_fits(expected):
    assert [person and person.name for person in matches([*expected], TEAM)] == [*expected.values()]
