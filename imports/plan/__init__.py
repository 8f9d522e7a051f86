"""Works out what a file's rows would do to the site, and writes nothing."""
