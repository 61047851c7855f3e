// Stands in for a library of another version. It has no other export, so any further call fails.
unsigned evd_version(void) { return 987006005; }
const char *evd_version_text(void) { return "987.6.5"; }
