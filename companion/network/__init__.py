"""Where the table is on the network: its names, its addresses and the sockets that it listens on."""
