// Loads, uses and unloads the shared library 1,000 times, as an editor's hot reload does. Each time
// it must really unload and leave no memory behind, and the threads that used it must end cleanly.
#include <dlfcn.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "everdelve.h"

#define CALL(name, ...) ((__typeof__(&(name)))dlsym(library, #name))(__VA_ARGS__)

static void *library;
static EvdWorld world;
static pthread_barrier_t step;

static void require(int holds, const char *what) {
  if (!holds) {
    fprintf(stderr, "%s\n", what);
    exit(1);
  }
}

static void use_world(void) {
  EvdRect area = {0, 0, 80, 50};
  EvdValidation validation;
  uint32_t size;
  require(CALL(evd_world_validate, world, 0, &area, &validation) == EVD_OK, "validate failed");
  require(CALL(evd_world_set_tile, world, 0, 0, 0, EVD_TILE_FLOOR) == EVD_OK, "the edit failed");
  require(CALL(evd_world_save, world, NULL, 0, &size) == EVD_OK, "the save failed");
  require(CALL(evd_world_set_tile, world, -1, 0, 0, 0) < 0, "a bad edit succeeded");
}

static void *worker(void *unused) {
  pthread_barrier_wait(&step);
  use_world();
  pthread_barrier_wait(&step);
  pthread_barrier_wait(&step);  // Outlives the library.
  return unused;
}

static void cycle(const char *path, const char *toml) {
  EvdConfig config;
  pthread_t thread;
  library = dlopen(path, RTLD_NOW);
  require(library != NULL, "cannot load the library");
  require(CALL(evd_config_create, toml, &config) == EVD_OK, "no config");
  require(CALL(evd_world_create, config, 1, &world) == EVD_OK, "no world");
  pthread_create(&thread, NULL, worker, NULL);
  pthread_barrier_wait(&step);
  use_world();
  pthread_barrier_wait(&step);
  CALL(evd_world_destroy, world);
  CALL(evd_config_destroy, config);
  dlclose(library);
  require(dlopen(path, RTLD_NOW | RTLD_NOLOAD) == NULL, "the library stayed loaded");
  pthread_barrier_wait(&step);
  pthread_join(thread, NULL);
}

int main(int count, char **arguments) {
  const char *configs[] = {"", "preset = 'cave'", "preset = 'wfc'", "preset = 'mine'"};
  size_t settled = 0;
  require(count == 2, "usage: reload LIBRARY");
  pthread_barrier_init(&step, NULL, 2);
  for (int round = 0; round < 1000; round++) {
    cycle(arguments[1], configs[round % 4]);
    if (round == 199) settled = mallinfo2().uordblks;
  }
  require(mallinfo2().uordblks < settled + 16384, "memory grew with each load");
  puts("Loaded and unloaded 1000 times");
}
