"""The greeting, and the choice between the last evening and a new one."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace

from host.party.dialogue.commands import obey
from host.party.dialogue.conversation import Conversation, Interruption
from host.party.dialogue.prompting import host_prompt
from host.party.output.invitations import say_how_to_open, serve
from host.party.ports import Access
from host.party.state.evening import Evening
from host.party.state.seats import Channel, Seat
from host.party.turns.prompts import Dialogue
from host.rules.meanings import Channels


@dataclass(frozen=True)
class Plan:
    """What the options and the settings file have settled."""

    game: str | None = None
    seats: tuple[Seat, ...] = ()
    dealer: str | None = None
    rules: Mapping[str, str] = field(default_factory=dict)
    cards: Channels | None = None
    earpiece: str | None = None
    muted: bool = False
    table_screen: bool = False
    resume: bool = False
    earlier: Evening | None = None  # The last evening, for a plain start to offer.
    notices: tuple[str, ...] = ()  # Trouble to mention first.
    deaf: bool = False  # The voice host has no recognizer.

    @property
    def goes_straight_in(self) -> bool:
        return self.resume or bool(self.game and self.seats)


def choose_evening(talk: Conversation, plan: Plan) -> Dialogue[Evening]:
    evening = talk.evening
    evening.totals.manner = replace(evening.totals.manner, muted=plan.muted)  # Not worth a journal of its own.
    talk.announcer.speech.adopt(evening.totals.manner)
    for notice in plan.notices:
        talk.say("error", message=notice)
    if plan.deaf:
        talk.say("type_instead")
    if plan.goes_straight_in:
        if plan.resume and evening.is_old:
            talk.say("old_evening", time=evening.totals.time, players=evening.players)
        return evening
    talk.say("greeting")
    access = _invite_first(talk, plan)
    chosen = yield from _check_and_offer(talk, plan)
    if access:  # Only now, or an evening that is not chosen would leave a journal.
        chosen.set_access(access)
    return chosen


def _invite_first(talk: Conversation, plan: Plan) -> Access | None:
    """Phones can then answer every question. Those of an evening that was cut short come back by themselves."""
    cut_short = plan.earlier and not (plan.earlier.totals.ended or plan.earlier.is_old)
    earlier = plan.earlier.totals.access if plan.earlier and cut_short else None
    pages = ["table"] * plan.table_screen + ["phone"] * bool(plan.cards and Channel.PHONE in plan.cards.ways)
    if access := serve(talk.announcer, earlier) if pages or earlier else None:
        for page in pages:
            say_how_to_open(talk.announcer, access, page)
    return access


def _check_and_offer(talk: Conversation, plan: Plan) -> Dialogue[Evening]:
    evening = talk.evening
    checked = not talk.announcer.outlets.ears
    while True:
        try:
            if not checked:
                yield from talk.insist(replace(host_prompt(talk.announcer, "sound_check"), trusting=True))
                talk.say("loud_and_clear")
            checked = True
            return (yield from _offer(talk, plan.earlier, plan)) if plan.earlier else evening
        except Interruption as interruption:
            if interruption.command.name != "skip":
                yield from obey(talk, interruption.command)
            elif checked:
                return evening
            else:
                checked = True


def _offer(talk: Conversation, earlier: Evening, plan: Plan) -> Dialogue[Evening]:
    totals = earlier.totals
    if not plan.game and (totals.unfinished or (totals.played and not totals.ended and not earlier.is_old)):
        wording = f"resume_offer.{'old' if earlier.is_old else 'game' if totals.unfinished else 'evening'}"
        if (yield from talk.yes("resume_offer", wording, players=earlier.players, time=totals.time)):
            return earlier
    if (yield from talk.yes("same_table", players=earlier.players)):
        talk.evening.set_manner(**asdict(totals.manner) | {"earpiece": None, "muted": plan.muted})
        talk.evening.set_seats([replace(seat, playing=True, unlimited=False, phone=None) for seat in earlier.seats])
        for name, value in totals.rules.items():
            talk.evening.set_rule(name, value)
    earlier.journal.release()
    return talk.evening
