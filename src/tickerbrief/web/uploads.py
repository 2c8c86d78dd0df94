"""Files that are sent to the app. None is ever named by a path of the server."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tickerbrief.domain.errors import InputError
from tickerbrief.files import file_name


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    content: bytes

    @contextmanager
    def saved(self) -> Iterator[Path]:
        """Yield a private, temporary copy. An InputError about it names the file as the reader does."""
        with TemporaryDirectory() as folder:
            path = Path(folder, file_name(self.name)[-100:] or "upload")
            path.write_bytes(self.content)
            try:
                yield path
            except InputError as error:
                raise InputError(error.cause, error.hint, file=error.file and self.name, line=error.line) from None
