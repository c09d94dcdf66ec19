"""The output for the speaker, and the table's last act: switching the Pi off once it has said goodbye."""

import logging
from threading import Thread

from companion.table.outputs import News
from companion.voice import script
from companion.voice.wording import Spoken
from firmware.power import request_power_off
from firmware.readings import Fault
from firmware.speaker import Speaker, Utterance

GOODBYE_SECONDS = 6

log = logging.getLogger(__name__)


class VoiceOutput:
    """Has each line spoken in the table's language, and the likely ones of a new game prepared."""

    def __init__(self, speaker: Speaker) -> None:
        self._speaker = speaker
        self._configured: tuple[str, int] | None = None
        self._prepared: Spoken | None = None

    def announce(self, news: News) -> None:
        seated = news.state["cards"] or news.state
        words = Spoken(**vars(news.wording), players=seated["players"])
        if (wanted := (words.language, news.volume)) != self._configured:
            self._configured = wanted
            self._speaker.configure(*wanted)
        if news.lines or news.cuts:
            self._speaker.say(
                [Utterance(words(line.message), line.role == "key") for line in news.lines], news.cuts
            )
        if news.match and self._speaker.is_on and not news.state["cards"] and words != self._prepared:
            self._prepared = words
            self._speaker.prepare([words(line.message) for line in script.likely(news.match)])
        if news.powers_off:
            Thread(target=self._power_off, name="power off", daemon=True).start()

    def _power_off(self) -> None:
        self._speaker.finish(GOODBYE_SECONDS)
        try:
            request_power_off()
        except Fault as fault:
            log.error("%s", fault)
