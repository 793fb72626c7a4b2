// Prints, as JSON, what the command also answers about a position. Usage: answers FEN

#include "check.h"

#include <inttypes.h>

static void print_moves(const char *key, const CrownheadMove *moves, size_t count) {
    printf("\"%s\": [", key);
    for (size_t i = 0; i < count; i++) {
        char text[CROWNHEAD_TEXT_SIZE];
        OK(move_to_text, moves[i], text, sizeof text, NULL);
        printf("%s\"%s\"", i ? ", " : "", text);
    }
    printf("]");
}

static void print_search(const CrownheadReport *report) {
    printf("{\"depth\": %" PRIu32 ", \"nodes\": %" PRIu64 ", \"lines\": [", report->depth, report->nodes);
    for (size_t i = 0; i < report->line_count; i++) {
        const CrownheadLine *line = report->lines[i];
        printf("%s{\"score\": %" PRId32 ", \"win_in\": %" PRId32 ", ", i ? ", " : "", line->score, line->win_in);
        print_moves("pv", line->moves, line->move_count);
        printf("}");
    }
    printf("]}\n");
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    CrownheadPosition position = position_of(argv[1]);

    char fen[CROWNHEAD_TEXT_SIZE];
    CrownheadMove moves[CROWNHEAD_MAX_MOVES];
    size_t count;
    OK(position_to_fen, position, fen, sizeof fen, NULL);
    OK(position_legal_moves, position, moves, CROWNHEAD_MAX_MOVES, &count);
    printf("{\"fen\": \"%s\", ", fen);
    print_moves("moves", moves, count);
    printf("}\n");

    uint64_t nodes;
    OK(perft, position, 6, 2, NULL, &nodes);
    printf("{\"nodes\": %" PRIu64 "}\n", nodes);

    CrownheadEngine *engine;
    CrownheadReport *report;
    CrownheadSearchOptions options = {.size = sizeof options, .depth = 8, .lines = 2};
    OK(engine_new, &engine);
    OK(engine_search, engine, position, &options, &report);
    crownhead_engine_free(engine);
    print_search(report);
    crownhead_report_free(report);
}
