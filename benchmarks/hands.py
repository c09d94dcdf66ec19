"""Careless hands at a table on a stepped clock. They count the gestures that they make."""

from collections import Counter

from companion.engine import Hold, Press


class Hands:
    """`counts` has the gestures by `phase`, which the caller sets. All chance comes from `chance`."""

    def __init__(self, table, chance):
        self.table, self.chance = table, chance
        self.phase, self.counts = "set-up", Counter()

    def count(self):
        self.counts[self.phase] += 1

    def tap(self, uid):
        """One piece in ten is left lying for seconds, and one in ten wobbles."""
        self.count()
        how = self.chance.random()
        if how < 0.1:
            self.table.bench.wobble(uid)
            self.table.run(self.chance.uniform(1, 3))
            self.table.bench.remove(uid)
            return self.table.run(1.2)
        return self.table.tap(uid, self.chance.uniform(*((2, 4) if how < 0.2 else (0.15, 0.5))), then=1.2)

    def press(self, button):
        self.count()
        return self.table.click(button)

    def make(self, gesture, tags):
        """One of a scanner's `gestures`. `tags` are the pieces by UID."""
        if isinstance(gesture, Press | Hold):
            return self.press(gesture.button)
        return self.tap(gesture.tag or next(uid for uid, piece in tags.items() if piece == gesture.piece))

    def sweep(self, uids, speed):
        """Along these tags at about so many mm a second, and lifts. Returns the seconds that it will take.

        The hand is unsteady, stops now and then, goes back a few tiles, and may return over the last ones.
        """
        self.count()
        wand, chance = self.table.wand, self.chance

        def over(uid):
            x, y = wand.places[uid]
            wand.move(x + chance.uniform(-8, 8), y + chance.uniform(-6, 6), speed * chance.uniform(0.8, 1.2))

        x, y = wand.places[uids[0]]
        wand.lower(x + chance.uniform(-30, 8), y)
        wand.pause(chance.uniform(0, 0.6))
        for number, uid in enumerate(uids):
            over(uid)
            if chance.random() < 1 / 70:
                wand.pause(chance.uniform(0.3, 2))
            if chance.random() < 1 / 70:
                over(uids[max(0, number - chance.randint(1, 3))])
        x, y = wand.places[uids[-1]]
        wand.move(x + chance.uniform(0, 50), y, speed)
        wand.pause(chance.uniform(0, 0.6))
        if chance.random() < 0.5:
            over(uids[max(0, len(uids) - chance.randint(2, 6))])
        wand.lift()
        return wand.seconds_left
