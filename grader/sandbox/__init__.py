"""Call a function in untrusted source, and get back plain data or a fault.

`host.Sandbox` is the way in. Everything under `child/` runs in the fork server or in its confined
children; the rest runs in the caller and trusts nothing that comes back.

This file imports nothing, because the fork server passes through it at every start.
"""
