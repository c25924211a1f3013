"""A child process that serves Prefect's API on the listening socket that it is handed."""

import gc
import os
import socket
import sys

from flows.compute.children import follow_parent


def main() -> None:
    follow_parent()
    descriptor, purpose = sys.argv[1:]

    gc.disable()  # collecting during these imports finds nothing, and takes a sixth of their time
    import uvicorn
    from prefect.server.api.server import create_app

    from flows.orchestration.owner_only import OwnerOnly

    app = create_app(ephemeral=purpose == "one-run", final=True)
    gc.freeze()
    gc.enable()
    is_guarded = purpose == "one-run" or "PREFECT_SERVER_API_AUTH_STRING" in os.environ
    # No proxy's headers are believed, or a caller could pass for another connection.
    config = uvicorn.Config(
        app if is_guarded else OwnerOnly(app), proxy_headers=False, log_level="error", lifespan="on"
    )
    uvicorn.Server(config).run([socket.socket(fileno=int(descriptor))])


if __name__ == "__main__":
    main()
