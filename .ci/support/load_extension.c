// Loads the Godot extension that its argument names, and finds its entry, where no Godot can be run.
#ifdef _WIN32
#include <windows.h>
#define OPEN(path) LoadLibraryA(path)
#define FIND GetProcAddress
#else
#include <dlfcn.h>
#define OPEN(path) dlopen(path, RTLD_NOW)
#define FIND dlsym
#endif

int main(int count, char **arguments) {
  void *library = count == 2 ? OPEN(arguments[1]) : 0;
  return library && FIND(library, "everdelve_init") ? 0 : 1;
}
