"""A child process that serves Prefect's API on the listening socket that it is handed."""

import socket
import sys

from flows.children import follow_parent


def main() -> None:
    follow_parent()
    descriptor, purpose = sys.argv[1:]

    import uvicorn
    from prefect.server.api.server import create_app

    app = create_app(ephemeral=purpose == "one-run", final=True)
    config = uvicorn.Config(app, log_level="error", lifespan="on")
    uvicorn.Server(config).run([socket.socket(fileno=int(descriptor))])


if __name__ == "__main__":
    main()
