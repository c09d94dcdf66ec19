"""The running table: readings become actions, pass through one writer, and reach the phones."""
