"""World Diplomacy 2: the designer's text, and then each ruling."""

import pytest

from tests.diplomacy.variants.table import Table, refusal, then, units

world = Table("world2")
BOARD = world.ruleset().rules.board
CENTRES = [key for key, province in BOARD.provinces.items() if province.supply]
STARTS = """\
Argentina: A Santa Cruz, F Buenos Aires, F Chile
Brazil: A Brasilia, A Rio de Janeiro, F Recife
China: A Beijing, A Shanghai, F Guangzhou
Europe: A Germany, F France (north coast), F Italy
Frozen-Antartica: F Casey, F Leningradskaya, F Mawson
Ghana: A Ghana, A Mali, F Guinea
India: A Calcutta, A Delhi, F Bombay
Kenya: A Kenya, A Uganda, F Tanzania
Libya: A Libya, A Northern Sudan, F Egypt
Near-East: A Iraq, A Saudi Arabia, A Syria
Pacific-Russia: A East Siberia, A Vladivostok, F Yakutsk (South Coast)
Quebec: A Quebec, F Newfoundland, F Ontario
Russia: A Belorussia, A Moscow, A St Petersburg
South-Africa: A Namibia, F Sanae, F South Africa
USA: A Texas, F California, F Florida
Western-Canada: A Yukon Territory, F British Columbia, F Northwest Territories
Oz: F New South Wales, F Victoria, F Western Australia"""


def test_the_starting_position():
    given = {power: texts.split(", ") for power, texts in (line.split(": ") for line in STARTS.splitlines())}
    assert world.position(**given).view() == world.position().view()
    assert all(standing == (True, 3, 3) for standing in world.position().standings().values())


def test_letters_are_initials_but_for_oz():
    assert "".join(power.letter for power in world.ruleset().powers) == "ABCEFGIKLNPQRSUWZ"
    assert world.ruleset().power_named("western canada").letter == "W"


@pytest.mark.parametrize(
    "pair",
    "mbl-ris mbl-spo sep-spo epa-spo epa-pis nep-pis nep-cpo npo-cpo npo-nwp npo-brs ala-brs ala-aoc bfs-aoc bar-aoc".split(),  # noqa: E501, SIM905
)
def test_the_world_is_round(pair):
    for origin, goal in (pair.split("-"), pair.split("-")[::-1]):
        assert units(world.play(Oz=[f"F {origin} - {goal}"])) == {"Oz": [f"F {goal}"]}


@pytest.mark.parametrize("voyage", ["bla trk med", "nth ger bas", "nwg sca bas", "med egy rse", "cse cen nep"])
def test_a_fleet_passes_through_a_canal(voyage):
    sea, canal, beyond = voyage.split()
    inside = world.play(Oz=[f"F {sea} - {canal}"]).state
    assert units(then(inside, Oz=[f"F {canal} - {beyond}"])) == {"Oz": [f"F {beyond}"]}


def test_no_fleet_passes_through_a_province_with_two_coasts():
    split = {key for key, province in BOARD.provinces.items() if province.coasts}
    assert split == {"yte", "qbc", "mnt", "mex", "col", "bat", "fra", "bal", "sar", "yak", "stp"}
    assert "can't get to" in refusal(world.position(), "Europe", "F Fra - Med")


def test_the_caspian_is_no_province():
    assert "No province is called" in refusal(world.position(), "Russia", "A Mos - Caspian")


def test_builds_are_in_home_centres():
    state = world.position("W2000A", Oz=[], centres={"Oz": ["nze", "vic"]})
    assert "not a home province" in refusal(state, "Oz", "build A Vic", "build F Nze")


def test_the_changes_from_the_first_version():
    assert "nev" in world.reach("A dso")
    assert "mid" not in world.reach("A tex")
    assert [key in CENTRES for key in ("wsi", "zam", "oms")] == [True, True, False]


@pytest.mark.parametrize(("owned", "winners"), [(43, []), (44, ["Oz"])])
def test_44_of_86_centres_win(owned, winners):
    assert len(CENTRES) == 86
    assert list(world.play("F2005M", Oz=["F tse"], centres={"Oz": CENTRES[:owned]}).state.winners) == winners


def test_ruling_1_st_petersburg_has_two_coasts():
    assert "can't get to" in refusal(world.position(Russia=["F stp/sc"]), "Russia", "F Stp - Bar")
    assert "bar" in world.reach("F stp/nc")


def test_ruling_2_germany_borders_scandinavia_and_parts_the_seas():
    assert "sca" in set(world.reach("A ger")) & set(world.reach("F ger"))
    assert "bas" not in world.reach("F nth")


def test_ruling_3_armies_too_cross_the_date_line_in_antarctica():
    assert units(world.play(Oz=["A mbl - ris"])) == {"Oz": ["A ris"]}


def test_ruling_4_the_second_version_is_followed():
    assert "clc" not in world.reach("A bur")
    assert "spo" not in world.reach("F nze")


def test_ruling_5_the_game_starts_in_2000():
    assert world.position().phase.title == "Movement for Spring of 2000"


def test_ruling_6_the_third_versions_abbreviations_are_understood():
    named = [world.ruleset().place_named(text) for text in ("Bsl", "Nga", "Nsd", "Sap", "SCH", "Uru")]
    assert named == ["bra", "nge", "nsu", "sao", "scs", "ura"]
