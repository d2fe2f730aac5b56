// Loads the addon's DLL as Godot would, and calls its entry with an engine that has no functions, which it must decline.
#include <windows.h>

static void* find_nothing(const char* name) { return NULL; }

int main(void) {
  void* initialization[4] = {0};
  HMODULE library = LoadLibraryW(L"addons\\underfoot\\bin\\underfoot.dll");
  unsigned char (*enter)(void*, void*, void*) = (void*)GetProcAddress(library, "underfoot_library_init");
  return !(enter && enter(find_nothing, NULL, initialization) == 0 && initialization[2] && FreeLibrary(library));
}
