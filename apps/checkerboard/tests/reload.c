/* A host that loads and unloads the library, as CheckerBoard does when the user changes engines.
 * Its argument is the library. The usual folder must hold databases, and no option be remembered. */

#include "crownhead_checkerboard.h"

#include <assert.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum { HASH_MIB = 300 };

static long resident_mib(void) {
    long pages = 0;
    FILE *file = fopen("/proc/self/statm", "r");
    int found = file != NULL && fscanf(file, "%*d %ld", &pages) == 1 && fclose(file) == 0;
    assert(found);
    return pages / 256;
}

/* Two kings in their double corners, which only a database calls a draw. */
static void *claim_a_draw(void *library) {
    __typeof__(getmove) *think;
    *(void **)&think = dlsym(library, "getmove");
    int board[8][8] = {[6][0] = CB_BLACK | CB_KING, [1][7] = CB_WHITE | CB_KING};
    int claim = think(board, CB_BLACK, 0.001, NULL, NULL, CB_RESET_MOVES, 0, NULL);
    assert(claim == CB_DRAW);
    return NULL;
}

int main(int argc, char *argv[]) {
    assert(argc == 2);
    for (int round = 0; round < 2; round++) {
        char reply[CB_TEXT_SIZE];
        pthread_t thread;
        void *library = dlopen(argv[1], RTLD_NOW);
        assert(library != NULL);
        __typeof__(enginecommand) *command;
        *(void **)&command = dlsym(library, "enginecommand");
        command("get hashsize", reply);
        assert(strcmp(reply, round == 0 ? "16" : "300") == 0);
        if (round == 0) command("set hashsize 300", reply);
        /* CheckerBoard searches on a thread that ends with the search. */
        pthread_create(&thread, NULL, claim_a_draw, library);
        pthread_join(thread, NULL);
        long loaded = resident_mib();
        dlclose(library);
        assert(loaded - resident_mib() > HASH_MIB / 2);
    }
    puts("the library remembered its options, found its databases and freed its memory");
    return 0;
}
