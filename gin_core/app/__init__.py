"""The running product: game controller, store, server and command line."""
