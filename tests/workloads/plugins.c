// Loads one library after another, at the same address, and has each call back into the program.
// usage: plugins LIBRARY...        With -DPLUGIN=name, this file is such a library.
#include <dlfcn.h>
#include <pthread.h>
#include <stddef.h>

static volatile unsigned sink;

#ifdef PLUGIN

__attribute__((noipa)) static void PLUGIN(void (*work)(void)) {
    work();
    sink = 0;
}

void enter(void (*work)(void)) {
    PLUGIN(work);
    sink = 0;
}

#else

__attribute__((noipa)) static void work(void) {
    for (unsigned step = 0; step < 400000; step++) sink += step;
}

__attribute__((noipa)) static void *brief_thread(void *enter) {
    ((void (*)(void (*)(void)))enter)(work);
    return NULL;
}

int main(int argc, char **argv) {
    for (int index = 1; index < argc; index++) {
        void *library = dlopen(argv[index], RTLD_NOW);
        if (!library) return 1;
        for (int count = 0; count < 100; count++) {
            pthread_t thread;
            if (pthread_create(&thread, NULL, brief_thread, dlsym(library, "enter"))) return 1;
            pthread_join(thread, NULL);
        }
        dlclose(library);
    }
    return 0;
}

#endif
