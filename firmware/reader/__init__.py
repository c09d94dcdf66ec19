"""The NFC reader: a PN532 on a serial port, SPI or I2C, which tells when a tag comes and leaves."""
