"""A small site with every sort of attribute, for rules to be read against."""

from syllog.models.sites import SiteQuestion, Thing
from syllog_prover.sites.site import Site
from syllog_semantics.sites.reader import SiteReader


def thing(name, kind=None, place=None, aliases=None, **attributes):
    located = {} if place is None else {"in": place}
    return Thing(id=name, type=kind, aliases=aliases, attributes=located | attributes)


THINGS = [
    thing("North Yard", "yard", [], wind_speed="5 m/s"),
    thing("South Yard", "yard", [], wind_speed="14 m/s"),
    thing(
        "Cellar",
        "room",
        [],
        temperature="9 °C",
        wet=False,
        status="open",
        door_open=True,
        load_limit="900 kg",
    ),
    thing(
        "Taproom",
        "room",
        [],
        temperature="21 °C",
        wet=True,
        status="closed",
        door_open=False,
        load_limit="400 kg",
    ),
    *(
        thing(
            f"LN-{n}",
            "lane",
            "North Yard" if n < 3 else "South Yard",
            width="2 m",
            status="blocked" if n == 4 else "open",
            icy=n == 2,
        )
        for n in range(1, 6)
    ),
    thing("H-1", "lift", [], out_of_service=False),
    thing("D-1", "charging dock", "Cellar", occupied=False),
    thing("D-2", "charging dock", "Taproom", occupied=True),
    thing(
        "TG-1",
        "tug",
        "LN-1",
        ["Bessie"],
        battery_level="80%",
        weight="400 kg",
        height="1.5 m",
        width="1 m",
        payload="300 kg",
        carrying=[],
        towing=[],
        escorted_by=[],
        beacon_on=True,
        forks_lowered=True,
        has_permit=True,
        mode="automatic",
        home_dock="D-1",
        assigned_to="North Yard",
        certified_for=["spirits"],
        last_inspected="2027-03-01",
        charging=False,
        washed=True,
    ),
    thing(
        "TG-2",
        "tug",
        "LN-3",
        battery_level="15%",
        weight="650 kg",
        height="2.1 m",
        width="1.2 m",
        payload="100 kg",
        carrying=["K-1"],
        towing=[],
        escorted_by=["B-1"],
        beacon_on=False,
        forks_lowered=False,
        has_permit=False,
        mode="manual",
        home_dock="D-2",
        assigned_to="South Yard",
        certified_for=[],
        last_inspected="2027-01-01",
        charging=True,
        washed=False,
    ),
    thing("DR-1", "drone", "North Yard", battery_level="60%", weight="3 kg", carrying=[]),
    thing(
        "K-1",
        "keg",
        "LN-3",
        weight="60 kg",
        leaking=False,
        sealed=True,
        contents="stout",
        weighed_by=["TG-2"],
        colour="red",
        destination="Cellar",
    ),
    thing(
        "K-2",
        "keg",
        "Cellar",
        weight="160 kg",
        leaking=True,
        sealed=False,
        contents="lager",
        weighed_by=[],
        colour="blue",
        destination="Taproom",
    ),
    thing("CR-1", "crate", "Taproom", weight="12 kg", fragile=True),
    thing("RK-1", "rack", "Cellar"),
    thing("B-1", "brewer", "LN-3", ["Ines"], on_shift=True, wearing_hard_hat=True),
    thing("V-1", "visitor", "Taproom"),
    thing("AL-1", "gas alarm", active=False),
]
COMPLETE = ["yard", "room", "lane", "tug", "drone", "brewer", "visitor", "keg", "rack"]
FRIDAY_NOON = "2027-03-05T12:00:00"


def site(document="", default="undetermined", things=THINGS, complete=COMPLETE):
    built = Site(SiteReader())
    built.set_rules(document, default)
    built.write(things, complete=complete)
    return built


def request(question, *suppose, now=FRIDAY_NOON):
    return SiteQuestion(question=question, now=now, suppose=list(suppose))
