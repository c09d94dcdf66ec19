"""`boardside serve` in a process of its own, without the second that loading it takes."""

import multiprocessing
import os
from urllib.parse import urlsplit

from tests.browser import loaded
from tests.support.served import KEY, Served


class Forked(Served):
    run = staticmethod(loaded.run)

    def __init__(self, data, *flags, key=KEY):
        """With `key=None` the table makes its own."""
        super().__init__(data, *flags, key=key)
        self._arguments = ["serve", "--data", str(data), "--host", "127.0.0.1", *flags]
        self._arguments += ["--key", key] if key else []

    def start(self):
        forks = multiprocessing.get_context("forkserver")
        forks.set_forkserver_preload(["__main__", loaded.__name__])
        self._output, theirs = forks.Pipe(duplex=False)
        arguments = [*self._arguments, "--port", str(self.port)]
        self.process = forks.Process(target=self.run, args=(arguments, theirs, self.log))
        with theirs:
            self.process.start()
        with os.fdopen(self._output.fileno(), closefd=False) as output:
            line = output.readline()
        assert line, self.log.read_text()
        self.url = line.split()[-1].rstrip("/")
        self.port = urlsplit(self.url).port
        self.key = self.key or (self.data / "key").read_text().strip()
        return self

    def stop(self, kill=False):
        (self.process.kill if kill else self.process.terminate)()
        self.process.join(30)
        ended = not self.process.is_alive()
        self.process.kill()
        self._output.close()
        assert ended, "the server did not stop"


class Padless(Forked):
    """Nothing answers on its SPI pins, as in the console."""

    run = staticmethod(loaded.run_with_no_pad)
