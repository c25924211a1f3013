"""A child process of `ljp serve` that carries out one run of a deployment."""

import logging
import sys
from uuid import UUID

from flows.compute.children import follow_parent


def main() -> None:
    follow_parent()
    flow, run_id, home = sys.argv[1:]
    logging.disable()  # its standard error is for one line, the outcome

    from prefect.client.orchestration import get_client
    from prefect.exceptions import Abort

    from flows.home import Home
    from flows.pipelines import SCHEDULED, Call
    from flows.run.summary import utc_now

    try:
        with get_client(sync_client=True) as client:
            run = client.read_flow_run(UUID(run_id))
        parameters = {name: run.parameters.get(name) for name in ("workers", "cluster")}
        summary = Call(Home.at(home), scheduled=run).start(SCHEDULED[flow], **parameters)
        outcome = str(summary)
    except (Exception, Abort) as error:
        outcome = f"Failed: {error}"
    print(f"{utc_now():%Y-%m-%d %H:%M} UTC. {outcome}", file=sys.stderr)


if __name__ == "__main__":
    main()
