"""Stand-ins for what a headless browser lacks: a speech engine and a wake lock. They run before the page."""

SPEECH = """(() => {
    const queue = [];
    let unlocked = false;
    const start = () => {
        const first = queue[0];
        if (!first) return;
        heard.push(first.text);
        voices.push([first.lang, first.volume]);
        setTimeout(() => {
            first.dispatchEvent(new Event("start"));
            if (!window.slow && queue[0] === first) finish();
        });
    };
    const finish = () => {
        const done = queue.shift();
        start();
        done.dispatchEvent(new Event("end"));
    };
    const engine = {
        get speaking() { return queue.length > 0; },
        get pending() { return queue.length > 1; },
        speak(utterance) {
            unlocked ||= ["click", "touchend"].includes(top.event?.type ?? window.event?.type);
            if (unlocked && queue.push(utterance) === 1) start();
        },
        cancel() { cutOff.push(...queue.splice(0).map(({ text }) => text)); },
    };
    Object.assign(window, { heard: [], voices: [], cutOff: [], finish });
    Object.defineProperty(window, "speechSynthesis", { value: engine });
})();"""
"""As on iOS, it drops every line until it is called inside a touch. `heard` has the lines that were begun,
and `cutOff` those that were cancelled. While `slow` is set, a line lasts until `finish()`."""

WAKE_LOCK = """window.locks = [];
navigator.wakeLock = {
    async request() {
        if (window.refuses) throw new DOMException("", "NotAllowedError");
        const lock = { released: false, async release() { this.released = true; } };
        locks.push(lock);
        return lock;
    },
};
document.addEventListener("visibilitychange", () => document.hidden && locks.at(-1)?.release());"""

HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def hears(page, text):
    """Waits for a line with that text in it, and returns all that were begun."""
    page.wait_for_function("(text) => heard.some((line) => line.includes(text))", arg=text)
    return page.evaluate("heard")
