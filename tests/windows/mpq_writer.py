"""The plainest MPQ, with members and names that Orogen would never write."""
import struct

EXISTS, ONE_PIECE, PACKED = 0x80000000, 0x01000000, 0x200
WORD = 0xFFFFFFFF


def make_table() -> list[int]:
    table, seed = [0] * 0x500, 0x00100001
    for column in range(0x100):
        for row in range(5):
            high = seed = (seed * 125 + 3) % 0x2AAAAB
            low = seed = (seed * 125 + 3) % 0x2AAAAB
            table[row * 0x100 + column] = (high & 0xFFFF) << 16 | low & 0xFFFF
    return table


TABLE = make_table()


def digest(name: str, row: int) -> int:
    first, second = 0x7FED7FED, 0xEEEEEEEE
    for letter in name.upper().encode():
        first = (TABLE[row * 0x100 + letter] ^ (first + second)) & WORD
        second = (letter + first + second * 33 + 3) & WORD
    return first


def encrypted(rows: list[list[int]], name: str) -> bytes:
    key, seed, words = digest(name, 3), 0xEEEEEEEE, []
    for word in (word for row in rows for word in row):
        seed = (seed + TABLE[0x400 + (key & 0xFF)]) & WORD
        words.append((word ^ (key + seed)) & WORD)
        key = ((~key << 21) + 0x11111111 | key >> 11) & WORD
        seed = (word + seed * 33 + 3) & WORD
    return struct.pack(f"<{len(words)}I", *words)


def mpq(members: dict[str, bytes], packed: str = "") -> bytes:
    """The member named `packed` is taken to be packed already, to half its size."""
    members = {**members, "(listfile)": "\r\n".join(members).encode()}
    slots, blocks, body = [[WORD] * 4 for _ in range(64)], list[list[int]](), b""
    for name, data in members.items():
        slot = digest(name, 0) % len(slots)
        while slots[slot][3] != WORD:
            slot = (slot + 1) % len(slots)
        slots[slot] = [digest(name, 1), digest(name, 2), 0, len(blocks)]
        size, flags = (2 * len(data), PACKED) if name == packed else (len(data), 0)
        blocks.append([32 + len(body), len(data), size, EXISTS | ONE_PIECE | flags])
        body += data
    tables = encrypted(slots, "(hash table)") + encrypted(blocks, "(block table)")
    end = 32 + len(body)
    return struct.pack("<4sIIHHIIII", b"MPQ\x1a", 32, end + len(tables), 0, 3, end, end + 16 * len(slots), len(slots),
                       len(blocks)) + body + tables
