"""What the caller, the fork server and a child say to each other.

The caller sends the fork server a REQUEST. With FORK comes one end of a new socket pair, which
becomes the child's only channel. The fork server never reads from it, so it never sees a job.

On that channel each message is a HEADER and a body:

    child   HELLO   its pid, once confined and before it has read anything
    caller  LOAD    pickle of (sources, function name)
    child   OUTPUT  printed text, any number of times; then LOADED, FAULT or NO_MEMORY
    caller  CALL    pickle of (arguments, whether printed text is wanted), as often as needed
    child   OUTPUT  as above; then VALUE, FAULT or NO_MEMORY

Pickle goes only towards the child. What comes back is JSON, and after HELLO it is hostile.
"""

import struct

REQUEST = struct.Struct("<cq")
FORK = b"F"  # the number is the child's memory allowance in bytes
STATUS = b"S"  # the number is an ended child's pid; its fatal signal is written to the socket sent
RELEASE = b"R"  # the number is a pid, which stays reserved until now

HEADER = struct.Struct("<cI")
HELLO = b"h"
LOAD = b"l"
CALL = b"c"
OUTPUT = b"o"
LOADED = b"d"
VALUE = b"v"
FAULT = b"f"
NO_MEMORY = b"m"


def frame(kind: bytes, body: bytes = b"") -> bytes:
    return HEADER.pack(kind, len(body)) + body
