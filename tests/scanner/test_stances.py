"""Simulated stances from one morning to the next."""

import json
import zipfile
from pathlib import Path

from tickerbrief.scanner.compose import compose
from tickerbrief.scanner.record import ScanRecord
from tickerbrief.store.runs import load_record, stored_json
from tickerbrief.workspace.home import open_workspace


def test_a_label_at_the_edge_of_its_band_stays_and_the_record_heads_the_table(reader, stock):
    stock("ACME", 106, 103.5)
    reader.follow("ACME")
    first, second = reader.scan(), reader.scan(on="2026-02-28")
    assert (first["ACME"]["stance"]["label"], second["ACME"]["stance"]["label"]) == ("Buy", "Buy")
    assert second["ACME"]["stance"]["momentum"] == 0.55
    assert (second["stance_record"]["source"], second["stance_record"]["pending"]) == ("simulated", 1)
    assert "Record: 0 settled stances from 0 sessions, too few to judge." in reader.report("2026-02-27.md")
    reader.follow("ACME", list_id="fresh")
    assert reader.scan("fresh")["ACME"]["stance"]["label"] == "Hold"


def test_a_run_stored_before_calibration_replays_its_own_stances(home):
    with zipfile.ZipFile(Path(__file__).parents[1] / "store/released/0.1.0.zip") as kept:
        kept.extractall(home)
    with open_workspace(home) as workspace:
        (run,) = workspace.db.execute("select id from runs where kind = 'scan' order by number desc").fetchone()
        then = json.loads(stored_json(workspace.db, run)[1])["tickers"]
        now = compose(load_record(workspace.db, run, ScanRecord)).tickers
    stances = {each.symbol: (each.stance.label, each.stance.momentum) for each in now if each.stance}
    assert stances == {t["symbol"]: (t["stance"]["label"], t["stance"]["momentum"]) for t in then if t["stance"]}
    assert len({momentum for _, momentum in stances.values()}) > 1
