import pytest

from legomem import build_curator


@pytest.fixture
def curate(model):
    """Gives one run a verdict and curates, with these replies from the model."""

    def curate(run, ok, *replies, verbatim=False, **verdict):
        model.script(*replies)
        verdicts = [{"run_id": run["run_id"], "ok": ok, **verdict}] * (ok is not None)
        return build_curator().invoke({"verdicts": verdicts, "verbatim": verbatim})

    return curate
