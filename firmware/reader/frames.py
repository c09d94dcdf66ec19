"""The PN532's frames, as NXP's user manual UM0701 gives them."""

ACK = bytes.fromhex("00 00 FF 00 FF 00")
FROM_HOST, FROM_CHIP = 0xD4, 0xD5

GET_FIRMWARE_VERSION = 0x02
SAM_CONFIGURATION = 0x14
RF_CONFIGURATION = 0x32
LIST_TARGETS = 0x4A

# The items of RF_CONFIGURATION, and the number of retries that means "until a tag comes".
FIELD, RETRIES = 0x01, 0x05
FOREVER = 0xFF

READY = 0x01  # the status on SPI and I2C
MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))  # on SPI the lowest bit goes first


def wrap(data: bytes) -> bytes:
    return bytes([0x00, 0x00, 0xFF, len(data), -len(data) & 0xFF, *data, -sum(data) & 0xFF, 0x00])


def unwrap(frame: bytes) -> bytes | None:
    """A frame's data, or None if it is damaged."""
    data = frame[5:-2]
    return data if frame == wrap(data) else None


def take(buffer: bytearray) -> bytes | None:
    """Remove the first whole frame from a stream, with any noise before it."""
    start = buffer.find(b"\x00\xff")
    while 0 <= start <= len(buffer) - 4:
        length, check = buffer[start + 2 : start + 4]
        is_ack = (length, check) == (0x00, 0xFF)
        if is_ack or (length + check) & 0xFF == 0:
            end = start + 4 + (0 if is_ack else length + 1)
            if end > len(buffer):
                return None
            # The zeros before and after a frame are optional, so they are not waited for.
            frame = b"\x00" + buffer[start:end] + b"\x00"
            del buffer[:end]
            return frame
        start = buffer.find(b"\x00\xff", start + 1)
    return None
