"""Finding faults and repairing them: `doctor`, `restore` and `notify test`."""

from collections.abc import Sequence

from tickerbrief.daemon.diagnosis import Diagnosis
from tickerbrief.daemon.doctor import diagnose
from tickerbrief.delivery.outages import end_outage
from tickerbrief.delivery.outbox import Delivery, try_targets
from tickerbrief.domain.document import Document, message
from tickerbrief.domain.errors import InputError
from tickerbrief.operations.registry import Operation
from tickerbrief.scanner.lock import scan_lock
from tickerbrief.services.bundle import Services
from tickerbrief.store.restore import Restored, restore
from tickerbrief.workspace.config import check_label
from tickerbrief.workspace.home import open_despite_settings


def run_doctor(services: Services) -> list[Diagnosis]:
    return list(diagnose(services.workspace.home, services.progress))


def restore_database(services: Services, backup: str | None = None) -> Restored:
    """Replace the database with a backup, named by day or by path, or else the latest that is whole."""
    workspace = services.workspace
    with scan_lock(workspace):
        restored = restore(workspace.database_file, services.now.date(), backup)
        end_outage(workspace, "run")
    return restored


def send_test_messages(services: Services, labels: Sequence[str] = ()) -> list[Delivery]:
    """Send a test message to these targets, or to all. Raises InputError if there is none, or a label is unknown."""
    workspace, known = services.workspace, services.workspace.settings.notify
    if not known:
        hint = "Add one, as in: phone = ntfys://ntfy.sh/a-topic-of-your-own"
        raise InputError("There is no target under [notify].", hint, file=workspace.home / "config.ini")
    return try_targets(workspace, list(dict.fromkeys(check_label(known, one) for one in labels or known)))


def _diagnoses_document(diagnoses: list[Diagnosis]) -> Document:
    return message(*(f"{each.state:<7} {each.subject:<15} {each.text}" for each in diagnoses))


def _restored_document(restored: Restored) -> Document:
    return message(
        f"Restored from {restored.backup}",
        "Rows: " + ", ".join(f"{table} {rows:,}" for table, rows in restored.entries.items()) + ".",
        *([f"What it replaced is kept in {restored.set_aside}"] if restored.set_aside else []),
        "The next digest may repeat what you have already been told.",
    )


def _deliveries_document(deliveries: list[Delivery]) -> Document:
    return message(*(f"{each.target}: " + ("sent" if each.sent else f"not sent. {each.reason}") for each in deliveries))


DOCTOR = Operation(
    "doctor",
    run_doctor,
    _diagnoses_document,
    exit_status=lambda diagnoses: max(each.exit_status for each in diagnoses),
    opens=open_despite_settings,
)
RESTORE = Operation("restore", restore_database, _restored_document, opens=open_despite_settings)
NOTIFY_TEST = Operation(
    "notify_test",
    send_test_messages,
    _deliveries_document,
    exit_status=lambda deliveries: 0 if all(each.sent for each in deliveries) else 3,
)
