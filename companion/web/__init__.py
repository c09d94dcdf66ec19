"""Flask: the pages, the JSON routes and the event stream."""
