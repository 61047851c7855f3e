// Stands in for a library of another version. It has no other export, so any further call fails.
#include <stdio.h>

#include "../../../include/everdelve.h"

EvdStatus evd_check_version(uint32_t version) { return version == 987006005 ? EVD_OK : EVD_ERROR_VERSION; }

uint32_t evd_last_error(char *buffer, uint32_t capacity) {
  return (uint32_t)snprintf(buffer, capacity, "the native library is 987.6.5");
}
