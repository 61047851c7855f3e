// The native twin of chunks.ts: prints the microseconds for a new chunk of the config in argv[1].
#include <stdio.h>
#include <time.h>

#include "everdelve.h"

enum { SIDE = 32, ROUNDS = 9 };

int main(int argc, char **argv) {
  EvdConfig config;
  if (argc != 2 || evd_config_create(argv[1], &config)) return 1;
  for (uint64_t seed = 0; seed < ROUNDS; seed++) {
    EvdWorld world;
    struct timespec start, end;
    if (evd_world_create(config, seed, &world)) return 1;
    timespec_get(&start, TIME_UTC);
    for (int32_t at = 0; at < SIDE * SIDE; at++) {
      if (evd_world_generate_chunk(world, 0, at % SIDE, at / SIDE)) return 1;
    }
    timespec_get(&end, TIME_UTC);
    double ns = (double)(end.tv_sec - start.tv_sec) * 1e9 + (double)(end.tv_nsec - start.tv_nsec);
    printf("%f\n", ns / 1e3 / (SIDE * SIDE));
    evd_world_destroy(world);
  }
  return evd_config_destroy(config);
}
