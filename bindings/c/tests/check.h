// What the tests share. A check that fails ends the program and names its line.

#ifndef CHECK_H
#define CHECK_H

#include <crownhead.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static CrownheadError error;

static inline void check(bool holds, const char *what, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: failed: %s\nThe last message was: %s\n", file, line, what, error.message);
    exit(EXIT_FAILURE);
}

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define OK(function, ...) CHECK(crownhead_##function(__VA_ARGS__, &error) == CROWNHEAD_OK)

// The call gives this status, with and without a place for its message, which has these words.
#define REFUSED(status, words, function, ...)                                         \
    do {                                                                              \
        error.message[0] = 0;                                                         \
        CHECK(crownhead_##function(__VA_ARGS__, NULL) == CROWNHEAD_ERROR_##status);   \
        CHECK(crownhead_##function(__VA_ARGS__, &error) == CROWNHEAD_ERROR_##status); \
        CHECK(strstr(error.message, words) != NULL);                                  \
    } while (0)

static inline CrownheadPosition position_of(const char *fen) {
    CrownheadPosition read;
    OK(position_from_fen, fen, &read);
    return read;
}

static inline CrownheadMove move_of(CrownheadPosition in, const char *text) {
    CrownheadMove read;
    OK(position_parse_move, in, text, &read);
    return read;
}

static inline bool same(CrownheadPosition a, CrownheadPosition b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

#endif
