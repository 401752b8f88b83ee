"""Who is who: names as people type them, other profiles, corrections and merges."""

import pytest
from played import one_seat, played_match

from gin_core.app.entry.desk import Desk
from gin_core.app.entry.notes import Notes
from gin_core.app.store import Store
from gin_core.app.store.records import AlreadyImported, delete_match, export_record, import_record
from gin_core.app.store.rivals import (
    NameTaken,
    link,
    merge,
    namesake,
    rename,
    rival_for_profile,
    rival_named,
    rival_of,
    rivals,
    set_profile_name,
)
from gin_core.app.store.styles import deals_against, earlier_deals_against
from gin_core.formats.record import format_record, parse_record
from gin_core.message import GinError


def against(store, name, seed):
    return import_record(store, one_seat(played_match(seed, deals=1), ("you", name)).encode())


def with_friend(store, rival, seed):
    state = {"players": ("you", rival.player)}
    saved = store.add_imported(played_match(seed, deals=1), level="strong", state=state, own=True)
    link(store, saved.id, rival)
    return saved


def entered(store, name, seed):
    desk = Desk(store)
    desk.change(opponent=name, notes=Notes.of(parse_record(one_seat(played_match(seed, deals=1))).match.deal))
    return desk


def names(store):
    return [each.name for each in rivals(store)]


@pytest.mark.parametrize(
    "typed", [("Lao Wang", "laowang", "ＬＡＯ　ＷＡＮＧ"), ("老王", " 老 王 ", "老\u200b王\ufe0f")]
)
def test_a_name_is_one_rival_however_it_is_typed(store, typed):
    *_, last = (against(store, name, seed) for seed, name in enumerate(typed))

    assert names(store) == [typed[0]]
    assert len(deals_against(store, rivals(store)[0])) == 3
    assert len(earlier_deals_against(store, last)) == 2


def test_nobody_is_a_rival_but_a_named_person_whom_the_profile_played(store):
    for seed, name in enumerate(["opponent", "strong", "阿林", "<b>'; --"]):
        against(store, name, seed)
    import_record(store, format_record(played_match(9, deals=1), ("小张", "小李")).encode())

    assert names(store) == ["<b>'; --", "阿林"]
    assert rivals(Store(store.path.parent, "another")) == []


def test_a_record_that_gives_the_profiles_name_is_its_own(store):
    set_profile_name(store, "Xiao Zhang")

    assert import_record(store, format_record(played_match(9, deals=1), ("xiaozhang", "小李")).encode()).own
    assert names(store) == ["小李"]


@pytest.mark.parametrize(("typed", "kept"), [("patient", "Patient"), ("you", "You"), ("ｂｏｂ ", "Bob")])
def test_an_entered_name_is_a_persons_and_is_spelt_as_before(store, typed, kept):
    against(store, "Bob", 1)
    saved, _ = entered(store, typed, 2).save()

    assert saved.players[1] == rival_of(store, saved.id).name == kept
    assert saved.level == "strong"


def test_a_corrected_name_reaches_his_matches_their_exports_and_the_deal_half_entered(store):
    saved, desk = against(store, "老玉", 1), entered(store, "老玉", 2)
    rename(store, rivals(store)[0], " 老王 ")
    Desk(store).save()

    assert desk.begun and names(store) == ["老王"]
    assert [each.players[1] for each in store.history()] == ["老王", "老王"]
    assert "player B: 老王\n" in export_record(store.load(saved.id))[1]
    with pytest.raises(AlreadyImported):
        against(store, "老玉", 1)


def test_a_name_cannot_be_corrected_to_nothing_or_to_anothers(store):
    against(store, "Ann", 1), against(store, "Bob", 2)
    bob, ann = rivals(store)

    with pytest.raises(NameTaken) as taken:
        rename(store, bob, "ＡＮＮ")
    with pytest.raises(GinError, match="cannot be empty"):
        rename(store, bob, "\u3000\u200b")
    assert taken.value.holder == ann and rivals(store) == [bob, ann]
    assert rename(store, bob, "BOB").name == "BOB"


def test_merged_rivals_pool_their_deals_and_profiles(store):
    against(store, "老王", 1)
    friend = rival_for_profile(store, "phone")
    with_friend(store, friend, 2)
    one = merge(store, rival_named(store, "老王"), friend)

    assert rivals(store) == [one] and (one.name, one.profiles) == ("老王", ("phone",))
    assert {each.players[1] for each in store.history()} == {"老王"}
    assert len(deals_against(store, one)) == 2


def test_a_friend_who_names_himself_later_is_renamed_unless_one_has_named_him(store):
    phone, third = Store(store.path.parent, "phone"), Store(store.path.parent, "third")
    saved = with_friend(store, rival_for_profile(store, "phone"), 1)
    rename(third, rival_for_profile(third, "phone"), "爸爸")
    set_profile_name(phone, "老王")

    assert names(store) == ["老王"] and store.load(saved.id).players == ("you", "老王")
    assert names(third) == ["爸爸"]


def test_a_friend_with_anothers_name_is_kept_apart_until_one_says_they_are_the_same(store):
    against(store, "老王", 1)
    set_profile_name(Store(store.path.parent, "phone"), "老王")
    friend = rival_for_profile(store, "phone")

    assert friend.name == "老王 (2)" and rival_for_profile(store, "phone") == friend
    assert namesake(store, friend).name == "老王" and namesake(store, namesake(store, friend)) == friend
    assert namesake(store, rename(store, friend, "小王")) is None


def test_a_rival_who_was_only_a_name_goes_with_his_last_match(store):
    saved = against(store, "老王", 1)
    friend = rival_for_profile(store, "phone")
    for each in (saved, with_friend(store, friend, 2)):
        delete_match(store, each.id)

    assert rivals(store) == [friend]


def test_another_name_on_a_corrected_deal_moves_the_match_to_him(store):
    saved, _ = entered(store, "Ann", 1).save()
    assert names(store) == ["Ann"]
    desk = Desk(store)
    desk.begin(saved, 0)
    desk.change(opponent="Bob")
    desk.save()

    assert names(store) == ["Bob"] and rival_of(store, saved.id).name == "Bob"
