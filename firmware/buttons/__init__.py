"""The buttons, with the buzzer and the LED that answer them."""
