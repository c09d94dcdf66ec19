"""Faults of the firmware, as the messages that the phones word."""

from companion.engine import Illegal, Message
from firmware.readings import Fault


def message_of(fault: Fault) -> Message:
    return refusal_of(fault).message


def refusal_of(fault: Fault) -> Illegal:
    return Illegal(fault.code, fault.text.replace("{", "{{").replace("}", "}}"), **fault.params)
