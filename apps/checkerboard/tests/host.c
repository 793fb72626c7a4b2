/* A host that uses the library as CheckerBoard does, and as nobody should. It exits with 1 at the
 * first wrong answer. Its argument is a folder of endgame databases. It runs where engines/own.book
 * is a book of the position in book_file, and not of the start. */

#include "crownhead_checkerboard.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLACK_MAN = CB_BLACK | CB_MAN, BLACK_KING = CB_BLACK | CB_KING };
enum { WHITE_MAN = CB_WHITE | CB_MAN, WHITE_KING = CB_WHITE | CB_KING };

/* A time that only playnow ends. */
static const double FOREVER = 1e9;

static int board[8][8];
static struct CBmove move;

/* The guard shows a reply that overruns its buffer. */
static struct {
    char text[CB_TEXT_SIZE];
    char guard[64];
} out;

#define CHECK(condition) check(condition, #condition, __LINE__)

static void check(int holds, const char *condition, int line) {
    static const char untouched[sizeof out.guard];
    if (!holds || memcmp(out.guard, untouched, sizeof untouched) != 0) {
        printf("host.c:%d: %s\nthe last text was: %.1024s\n", line, condition, out.text);
        exit(1);
    }
}

static int says(const char *part) { return strstr(out.text, part) != NULL; }

static int command(const char *text) { return enginecommand(text, out.text); }

static int replies(const char *text, const char *reply) {
    return command(text) == 1 && strcmp(out.text, reply) == 0;
}

static int *square(int n) {
    int y = (n - 1) / 4;
    return &board[2 * (3 - (n - 1) % 4) + y % 2][y];
}

static int number(struct coor at) { return 4 * at.y + 4 - at.x / 2; }

/* Takes pairs of a square and a piece, up to a zero. */
static void set_up(const int *pieces) {
    memset(board, 0, sizeof board);
    for (; *pieces != 0; pieces += 2) *square(pieces[0]) = pieces[1];
}

static void set_up_start(void) {
    memset(board, 0, sizeof board);
    for (int n = 1; n <= 12; n++) {
        *square(n) = BLACK_MAN;
        *square(33 - n) = WHITE_MAN;
    }
}

static int think(int color, double seconds, int info, int moreinfo) {
    int playnow = 0;
    return getmove(board, color, seconds, out.text, &playnow, info, moreinfo, &move);
}

static void commands(void) {
    CHECK(command("name") && says("Crownhead"));
    CHECK(command("about") && says("Crownhead"));
    CHECK(replies("help", "crownhead.htm"));
    CHECK(replies("get protocolversion", "2") && replies(" get  gametype\r\n", "21"));
    CHECK(command("set hashsize 8") && replies("get hashsize", "8"));
    CHECK(!command("set hashsize 0") && !command("set hashsize 99999999999"));
    CHECK(!command("set hashsize x") && replies("get hashsize", "8"));
    CHECK(command("set searchthreads 2") && replies("get searchthreads", "2"));
    CHECK(!command("set searchthreads -1") && command("set searchthreads 1"));
    CHECK(replies("get book", "3") && command("set book 0") && replies("get book", "0"));
    CHECK(!command("") && !command("get") && !command("set nothing 1") && !command("\xff\xfe"));
    CHECK(!command("set gamehist B:W21:B1 1-9") && says("1-9"));
    CHECK(!command(NULL) && enginecommand("name", NULL) == 1);

    static char endless[100000] = "set hashsize ";
    memset(endless + 13, 'x', sizeof endless - 14);
    CHECK(!command(endless) && strlen(out.text) == CB_TEXT_SIZE - 1);
}

static void refuses(int color, double seconds, const char *cause) {
    int before[8][8];
    memcpy(before, board, sizeof board);
    CHECK(think(color, seconds, 0, 0) == CB_UNKNOWN && says("error:") && says(cause));
    CHECK(memcmp(before, board, sizeof board) == 0);
    set_up_start();
}

static void invalid_input(void) {
    set_up_start();
    refuses(3, 0.01, "colour");
    refuses(CB_BLACK, NAN, "time");
    board[0][1] = BLACK_MAN;
    refuses(CB_BLACK, 0.01, "light square");
    *square(15) = CB_BLACK | CB_WHITE | CB_MAN;
    refuses(CB_BLACK, 0.01, "no piece");
    *square(15) = BLACK_MAN;
    refuses(CB_BLACK, 0.01, "more than 12");
    set_up((int[]){30, BLACK_MAN, 21, WHITE_MAN, 0});
    refuses(CB_WHITE, 0.01, "crowning row");
    CHECK(getmove(NULL, CB_BLACK, 0.01, out.text, NULL, 0, 0, NULL) == CB_UNKNOWN && says("null"));
    CHECK(getmove(board, CB_BLACK, -1, NULL, NULL, 0, 0, NULL) == CB_UNKNOWN);
    CHECK(!*square(9) + !*square(10) + !*square(11) + !*square(12) == 1);
}

static void captures_and_claims(void) {
    set_up((int[]){10, BLACK_KING, 14, WHITE_MAN, 15, WHITE_MAN,
                   22, WHITE_KING, 23, WHITE_KING, 0});
    CHECK(think(CB_BLACK, 0.01, CB_RESET_MOVES, 0) == CB_WIN);
    CHECK(move.jumps == 4 && number(move.from) == 10 && number(move.to) == 10);
    int first = number(move.path[1]);
    CHECK(first + number(move.path[3]) == 17 + 19 && number(move.path[2]) == 26);
    CHECK(number(move.path[4]) == 10 && number(move.del[0]) == (first == 17 ? 14 : 15));
    CHECK(move.delpiece[0] == WHITE_MAN && move.delpiece[1] == WHITE_KING);
    CHECK(*square(10) == BLACK_KING && !*square(14) && !*square(23));
    CHECK(think(CB_WHITE, 0.01, 0, 0) == CB_LOSS && says("cannot move"));

    set_up((int[]){28, BLACK_MAN, 9, WHITE_KING, 0});
    think(CB_BLACK, 0.01, CB_RESET_MOVES, 0);
    CHECK(move.oldpiece == BLACK_MAN && move.newpiece == BLACK_KING && *square(32) == BLACK_KING);
}

/* Black is two kings down, and saves itself only by knowing that 5-1 repeats a third time. */
static void history(void) {
    CHECK(command("set gamehist W:WK28,K31,K30:BK1 28-32 1-5 32-28 5-1 28-32 1-5 32-28"));
    set_up((int[]){5, BLACK_KING, 28, WHITE_KING, 31, WHITE_KING, 30, WHITE_KING, 0});
    CHECK(think(CB_BLACK, 0.02, CB_RESET_MOVES, 0) == CB_DRAW && number(move.to) == 1);
}

/* Two kings in their double corners, which only a database calls a draw. */
static int claims_draw(void) {
    set_up((int[]){1, BLACK_KING, 32, WHITE_KING, 0});
    return think(CB_BLACK, 0.001, CB_RESET_MOVES, 0) == CB_DRAW;
}

static void databases(const char *folder) {
    char text[CB_TEXT_SIZE];
    snprintf(text, sizeof text, "set check_wld_dir %s", folder);
    CHECK(command(text) && says("up to 2 pieces") && replies("get dbpath", ""));
    CHECK(command("set check_wld_dir nowhere") && says("no databases"));
    snprintf(text, sizeof text, "set dbpath %s", folder);
    CHECK(!claims_draw() && command(text) && claims_draw());
    CHECK(!command("set dbpath nowhere") && replies("get dbpath", folder) && claims_draw());
    CHECK(command("set enable_wld 0") && !claims_draw() && command("set enable_wld 1"));
    CHECK(command("set max_dbpieces 1") && !claims_draw() && command("set max_dbpieces 8"));
    CHECK(command("set dbmbytes 0") && claims_draw() && command("set dbmbytes 1"));
    CHECK(claims_draw() && command("set dbpath") && !claims_draw());
}

static void all_scores(void) {
    set_up_start();
    CHECK(command("set allscores 1") && replies("get allscores", "1"));
    think(CB_BLACK, 0.01, CB_RESET_MOVES, 0);
    CHECK(says("9-13") && says("11-15") && says("12-16") && command("set allscores 0"));
}

static int plays_from_book(void) {
    think(CB_BLACK, 0.01, CB_RESET_MOVES, 0);
    return says("depth 0 ");
}

static void book(void) {
    for (int is_on = 1; is_on >= 0; is_on--) {
        set_up_start();
        CHECK(command(is_on ? "set book 2" : "set book 0"));
        CHECK(plays_from_book() == is_on);
    }
}

static void book_file(void) {
    const int ending[] = {1, BLACK_MAN, 2, BLACK_MAN, 31, WHITE_MAN, 32, WHITE_MAN, 0};
    CHECK(replies("get bookfile", "builtin") && command("set book 3"));
    CHECK(command("set bookfile engines/own.book") && command("set bookfile own.book"));
    CHECK(!command("set bookfile absent.book") && says("absent.book"));
    CHECK(replies("get bookfile", "own.book"));
    set_up(ending);
    CHECK(plays_from_book());
    set_up_start();
    CHECK(!plays_from_book() && command("set bookfile builtin"));
    set_up_start();
    CHECK(plays_from_book() && command("set book 0"));
}

static void *interrupt(void *playnow) {
    while (__atomic_load_n(out.text, __ATOMIC_RELAXED) != 'd') sched_yield();
    int answered = enginecommand("set hashsize 4", NULL);
    answered &= !enginecommand("set searchthreads 0", NULL);
    __atomic_store_n((int *)playnow, answered ? 1 : -1, __ATOMIC_RELAXED);
    return NULL;
}

static void play_now(void) {
    int playnow = 0;
    pthread_t thread;
    set_up_start();
    out.text[0] = 0;
    CHECK(pthread_create(&thread, NULL, interrupt, &playnow) == 0);
    getmove(board, CB_BLACK, FOREVER, out.text, &playnow, CB_RESET_MOVES, 0, &move);
    CHECK(pthread_join(thread, NULL) == 0 && playnow == 1 && *square(number(move.to)) == BLACK_MAN);

    think(CB_WHITE, 0.001, 0, 0);
    CHECK(!says("warning:") && says("depth") && *square(number(move.to)) == WHITE_MAN);
    CHECK(replies("get hashsize", "4") && replies("get searchthreads", "1"));
}

/* Under each kind of time. With no gamehist, a draw is claimed only by following the game. */
static void whole_game(void) {
    const int kinds[] = {0, CB_EXACT_TIME, CB_CLOCK_1_MS};
    int claim = CB_UNKNOWN;
    set_up_start();
    for (int ply = 0; claim == CB_UNKNOWN; ply++) {
        int color = ply % 2 ? CB_WHITE : CB_BLACK, kind = kinds[ply % 3];
        double seconds = kind == CB_CLOCK_1_MS ? FOREVER : 0.002;
        claim = think(color, seconds, kind | (ply == 0), 30 << 16 | 1);
        CHECK(says("depth") && ply < 3000 && (*square(number(move.to)) & color));
    }
}

int main(int argc, char *argv[]) {
    CHECK(argc == 2);
    commands();
    invalid_input();
    captures_and_claims();
    history();
    databases(argv[1]);
    all_scores();
    book();
    book_file();
    play_now();
    whole_game();
    puts("the library answered every call rightly");
    return 0;
}
