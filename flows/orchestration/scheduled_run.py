"""A child process of `ljp serve` that carries out one run of the deployment."""

import sys
from uuid import UUID

from flows.compute.children import follow_parent


def main() -> None:
    follow_parent()
    run_id, home = sys.argv[1:]

    from prefect.client.orchestration import get_client
    from prefect.exceptions import Abort
    from prefect.flow_engine import run_flow_sync

    from flows.pipelines import nightly_flow
    from flows.run.summary import Summary, utc_now

    try:
        with get_client(sync_client=True) as client:
            run = client.read_flow_run(UUID(run_id))
        # The home is always the one that is served, also for a run that was scheduled before it moved.
        parameters = {"home": home, **{name: run.parameters.get(name) for name in ("workers", "cluster")}}
        summary = run_flow_sync(nightly_flow, run, parameters)
        assert isinstance(summary, Summary)
        outcome = str(summary) if summary.seconds else " ".join(summary.notes)
    except (Exception, Abort) as error:
        outcome = f"Failed: {error}"
    print(f"{utc_now():%Y-%m-%d %H:%M} UTC. {outcome}", file=sys.stderr)


if __name__ == "__main__":
    main()
