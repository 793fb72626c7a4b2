/* Crownhead as a CheckerBoard engine. docs/protocols.md describes the commands. */

#ifndef CROWNHEAD_CHECKERBOARD_H
#define CROWNHEAD_CHECKERBOARD_H

#ifdef _WIN32
#define CB_CALL __stdcall
#else
#define CB_CALL
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The size of a status line and of a reply, with the final zero. */
enum { CB_TEXT_SIZE = 1024 };

/* A cell is CB_FREE, or a colour plus a kind. */
enum { CB_FREE = 0, CB_WHITE = 1, CB_BLACK = 2, CB_MAN = 4, CB_KING = 8 };

/* What getmove claims for the side that it moved. */
enum { CB_DRAW = 0, CB_WIN = 1, CB_LOSS = 2, CB_UNKNOWN = 3 };

/* The bits of info. With one of the clock units, maxtime is ignored: the high 16 bits of moreinfo
 * are the time left and the low 16 the increment. */
enum {
    CB_RESET_MOVES = 1, /* the position does not follow from the last call's */
    CB_EXACT_TIME = 2,  /* maxtime is a limit, not an average */
    CB_CLOCK_1_MS = 4,
    CB_CLOCK_10_MS = 8,
    CB_CLOCK_100_MS = 12
};

/* Square n is board[x][y], with y = (n - 1) / 4 and x = 2 * (3 - (n - 1) % 4) + y % 2. */
struct coor {
    int x, y;
};

struct CBmove {
    int jumps; /* the number of captured pieces */
    int newpiece, oldpiece;
    struct coor from, to;
    struct coor path[12]; /* the start, then each landing */
    struct coor del[12];  /* the captured squares, in the order in which they are jumped */
    int delpiece[12];
};

/* Makes a move on the board for color, in about maxtime seconds, and returns a claim. It returns at
 * once when another thread makes *playnow nonzero. status, playnow and move may be NULL.
 *
 * With no legal move, the board is unchanged and the claim is CB_LOSS. After an error, such as an
 * invalid board, it is unchanged, the claim is CB_UNKNOWN, and status begins with "error:". */
int CB_CALL getmove(int board[8][8], int color, double maxtime, char status[CB_TEXT_SIZE],
                    int *playnow, int info, int moreinfo, struct CBmove *move);

/* Carries out a command and returns 1, or returns 0 with the reason in reply, which may be NULL.
 * Any thread may call it, also during getmove. */
int CB_CALL enginecommand(const char *command, char reply[CB_TEXT_SIZE]);

#ifdef __cplusplus
}
#endif

#endif
