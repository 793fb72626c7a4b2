// What each function does when it is used rightly. Usage: calls TWO_PIECE_DATABASES < THEIR_FILES

#include "check.h"

static void play(CrownheadGame *game, const char *text) {
    CrownheadPosition position;
    OK(game_position, game, &position);
    OK(game_play, game, move_of(position, text));
}

static void shuffle_kings(CrownheadGame *game, int plies) {
    const char *moves[] = {"1-5", "32-28", "5-1", "28-32"};
    for (int ply = 0; ply < plies; ply++) play(game, moves[ply % 4]);
}

static bool has_ended(const CrownheadGame *game, CrownheadEnding ending, CrownheadColor winner) {
    CrownheadOutcome outcome;
    OK(game_outcome, game, &outcome);
    return outcome.ending == ending && outcome.winner == winner;
}

static void positions_and_moves_have_the_public_layout(void) {
    CHECK(same(crownhead_position_start(), (CrownheadPosition){0xfff, 0xfff00000, 0, CROWNHEAD_BLACK}));
    CrownheadPosition position = position_of("B:W11,19,27,K1:B7");
    CrownheadMove move = move_of(position, "7x32"), again;
    CHECK((move & 31) == 6 && (move >> 5 & 15) == 3);

    uint8_t items[CROWNHEAD_MAX_PATH];
    size_t count;
    uint32_t captured;
    OK(move_path, move, items, sizeof items, &count);
    CHECK(count == 4 && memcmp(items, (uint8_t[]){7, 16, 23, 32}, 4) == 0);
    OK(move_captured, move, &captured);
    CHECK(captured == (1u << 10 | 1u << 18 | 1u << 26));
    OK(move_to_actions, position, move, items, sizeof items, &count);
    OK(move_from_actions, position, items, count, &again);
    CHECK(count == 3 && items[0] == 38 && again == move);

    uint64_t before, after;
    OK(position_key, position, &before);
    OK(position_after, position, move, &position);
    OK(position_key, position, &after);
    CHECK(same(position, (CrownheadPosition){1u << 31, 1, 1u << 31 | 1, CROWNHEAD_WHITE}) && before != after);
}

static void the_stated_capacities_suffice(void) {
    char fen[CROWNHEAD_TEXT_SIZE];
    CrownheadMove moves[CROWNHEAD_MAX_MOVES];
    size_t count;
    OK(position_to_fen, position_of("B:WK9-20:BK21-32"), fen, sizeof fen, NULL);
    OK(position_legal_moves, position_of("B:WK3,K12:BK2,K9-11,K17-20,K25-28"), moves, CROWNHEAD_MAX_MOVES, &count);
    CHECK(count == CROWNHEAD_MAX_MOVES);
}

static void games_keep_history_and_end(void) {
    CrownheadGame *game, *copy;
    CrownheadPosition start = position_of("B:WK32:BK1"), positions[9];
    CrownheadMove moves[8];
    CrownheadOutcome claim;
    char text[CROWNHEAD_TEXT_SIZE];
    size_t count;
    OK(game_new, start, &game);
    OK(game_clone, game, &copy);
    shuffle_kings(game, 8);
    CHECK(has_ended(game, CROWNHEAD_ENDING_REPETITION, CROWNHEAD_NOBODY));
    OK(game_moves, game, moves, 8, &count);
    CHECK(count == 8 && moves[4] == move_of(start, "1-5"));
    OK(game_positions, game, positions, 9, &count);
    CHECK(count == 9 && same(positions[8], start));
    OK(game_undo, game);
    CHECK(has_ended(game, CROWNHEAD_ENDING_NONE, CROWNHEAD_NOBODY));
    OK(game_redo, game);
    OK(game_set_draw_policy, game, CROWNHEAD_DRAWS_ON_CLAIM);
    OK(game_claimable_draw, game, &claim);
    OK(game_outcome_text, game, text, sizeof text, &count);
    CHECK(claim.ending == CROWNHEAD_ENDING_REPETITION && count == 0 && text[0] == 0);
    OK(game_claim_draw, game);
    CHECK(has_ended(game, CROWNHEAD_ENDING_REPETITION, CROWNHEAD_NOBODY));

    OK(game_resign, copy, CROWNHEAD_BLACK);
    OK(game_outcome_text, copy, text, sizeof text, NULL);
    CHECK(has_ended(copy, CROWNHEAD_ENDING_RESIGNATION, CROWNHEAD_WHITE) && strstr(text, "Black resigned"));
    OK(game_undo, copy);
    OK(game_lose_on_time, copy, CROWNHEAD_WHITE);
    CHECK(has_ended(copy, CROWNHEAD_ENDING_TIME_FORFEIT, CROWNHEAD_BLACK));
    OK(game_undo, copy);
    OK(game_agree_draw, copy);
    CHECK(has_ended(copy, CROWNHEAD_ENDING_AGREEMENT, CROWNHEAD_NOBODY));
    crownhead_game_free(game);
    crownhead_game_free(copy);
}

// Searches the start on an engine that remembers nothing, and gives the report's plain fields.
static CrownheadReport search(CrownheadEngine *engine, CrownheadSearchOptions options) {
    CrownheadReport *report;
    options.size = sizeof options;
    OK(engine_new_game, engine);
    OK(engine_search, engine, crownhead_position_start(), &options, &report);
    CHECK(report->line_count == 1 && report->lines[0]->moves[0] == report->best_move);
    CrownheadReport fields = *report;
    crownhead_report_free(report);
    return fields;
}

static void stop_at_depth_five(const CrownheadReport *report, void *user) {
    const CrownheadControl *control = (CrownheadControl *)user;
    if (report->depth >= 5) OK(control_stop, control);
}

static void hit_at_depth_twelve(const CrownheadReport *report, void *user) {
    const CrownheadControl *control = (CrownheadControl *)user;
    if (report->depth >= 12) OK(control_ponder_hit, control);
}

static void each_limit_ends_a_search(void) {
    typedef CrownheadSearchOptions Options;
    CrownheadEngine *engine;
    CrownheadControl *stop, *ponder;
    OK(engine_new, &engine);
    OK(engine_set_hash_mib, engine, 1);
    OK(control_new, &stop);
    OK(control_new, &ponder);

    CHECK(search(engine, (Options){.depth = 4}).depth == 4);
    CHECK(search(engine, (Options){.nodes = 5000}).nodes == search(engine, (Options){.nodes = 5000}).nodes);
    CHECK(search(engine, (Options){.seconds = 0.002}).seconds > 0);
    CHECK(search(engine, (Options){.average_seconds = 0.002}).depth > 0);
    CHECK(search(engine, (Options){.seconds_left = 0.05, .moves_to_go = 30}).depth > 0);
    CHECK(search(engine, (Options){.increment_seconds = 0.002}).depth > 0);
    CHECK(search(engine, (Options){.control = ponder, .progress = hit_at_depth_twelve, .user = ponder,
                                   .seconds = 1e-6, .flags = CROWNHEAD_SEARCH_PONDER}).depth >= 12);

    CrownheadMove edge = move_of(crownhead_position_start(), "12-16");
    Options one_move = {.root_moves = &edge, .root_move_count = 1, .seconds = 600, .depth = 10};
    CHECK(search(engine, one_move).best_move == edge && search(engine, one_move).depth < 10);
    one_move.flags = CROWNHEAD_SEARCH_ANALYSIS;
    CHECK(search(engine, one_move).depth == 10);

    OK(engine_set_threads, engine, 2);
    CHECK(search(engine, (Options){.control = stop, .progress = stop_at_depth_five, .user = stop}).depth >= 5);
    uint64_t nodes;
    REFUSED(STOPPED, "stopped", perft, crownhead_position_start(), 20, 1, stop, &nodes);
    crownhead_control_free(stop);
    crownhead_control_free(ponder);
    crownhead_engine_free(engine);
}

static void a_search_of_a_game_sees_its_history(void) {
    CrownheadGame *game;
    CrownheadEngine *engine;
    CrownheadReport *report;
    CrownheadSearchOptions options = {.size = sizeof options, .depth = 4};
    OK(game_new, position_of("B:WK32:BK1,K2,K3"), &game);
    shuffle_kings(game, 7);
    OK(engine_new, &engine);
    OK(engine_search_game, engine, game, &options, &report);
    const CrownheadLine *line = report->lines[0];
    CHECK(line->proven_draw && !line->outlasts_forty_moves && strcmp(line->assessment, "draw") == 0);
    crownhead_report_free(report);
    crownhead_engine_free(engine);
    crownhead_game_free(game);
}

static void probe_and_free(CrownheadDatabases *databases) {
    CrownheadPosition won = position_of("B:WK29:BK18"), start = crownhead_position_start();
    CrownheadVerdict verdict;
    CrownheadValue value;
    CrownheadMove line[3];
    size_t count;
    OK(databases_max_pieces, databases, &count);
    OK(databases_verdict, databases, won, &verdict);
    OK(databases_value, databases, won, &value);
    CHECK(count == 2 && verdict == CROWNHEAD_VERDICT_WIN && value.verdict == verdict && value.plies == 3);
    OK(databases_best_line, databases, won, line, 3, &count);
    CHECK(count == 3 && line[0] == move_of(won, "18-22"));
    OK(position_after, won, line[0], &won);
    OK(databases_value, databases, won, &value);
    CHECK(value.verdict == CROWNHEAD_VERDICT_LOSS && value.plies == 2);
    OK(databases_verdict, databases, position_of("B:WK32:BK1"), &verdict);
    CHECK(verdict == CROWNHEAD_VERDICT_DRAW);
    OK(databases_verdict, databases, start, &verdict);
    CHECK(verdict == CROWNHEAD_VERDICT_UNKNOWN);
    REFUSED(UNAVAILABLE, "do not cover", databases_best_line, databases, start, line, 3, NULL);
    crownhead_databases_free(databases);
}

static void databases_open_from_a_folder_and_from_bytes(const char *folder) {
    static uint8_t bytes[1 << 16];
    CrownheadDatabases *databases;
    OK(databases_open, folder, &databases);
    probe_and_free(databases);
    OK(databases_from_bytes, bytes, fread(bytes, 1, sizeof bytes, stdin), &databases);
    memset(bytes, 0, sizeof bytes);
    probe_and_free(databases);
}

static void an_engine_keeps_its_databases(const char *folder) {
    CrownheadDatabases *databases;
    CrownheadEngine *engine;
    CrownheadReport *report;
    CrownheadSearchOptions options = {.size = sizeof options, .depth = 1};
    OK(engine_new, &engine);
    OK(databases_open, folder, &databases);
    OK(engine_set_databases, engine, databases);
    crownhead_databases_free(databases);
    OK(engine_search, engine, position_of("B:WK29:BK18"), &options, &report);
    CHECK(report->depth == 0 && report->lines[0]->win_in == 3);
    crownhead_report_free(report);
    crownhead_engine_free(engine);
}

static void a_batch_steps_a_hop_at_a_time(void) {
    CrownheadBatch *batch;
    CrownheadGame *game;
    CrownheadPosition position, double_jump = position_of("B:W11,19:B7");
    CrownheadOutcome outcomes[2];
    CrownheadColor turns[2];
    bool masks[2 * CROWNHEAD_ACTIONS];
    uint8_t planes[2 * CROWNHEAD_PLANES * 32], actions[CROWNHEAD_MAX_MOVES];
    size_t count;
    OK(batch_new, 2, &batch);
    OK(batch_set_position, batch, 1, double_jump);
    OK(batch_masks, batch, masks, 2 * CROWNHEAD_ACTIONS, NULL);
    CHECK(masks[10] && !masks[38] && !masks[CROWNHEAD_ACTIONS + 10] && masks[CROWNHEAD_ACTIONS + 38]);
    OK(batch_step, batch, (uint8_t[]){10, 38}, 2);
    OK(batch_turns, batch, turns, 2, NULL);
    OK(batch_planes, batch, planes, sizeof planes, &count);
    CHECK(turns[0] == CROWNHEAD_WHITE && turns[1] == CROWNHEAD_BLACK);
    CHECK(count == sizeof planes && planes[(CROWNHEAD_PLANES + 4) * 32 + 15] == 1);
    REFUSED(UNAVAILABLE, "middle of a capture", batch_position, batch, 1, &position);
    OK(batch_legal_actions, batch, 1, actions, sizeof actions, &count);
    CHECK(count == 1 && actions[0] == 15);
    OK(batch_step_one, batch, 1, 15);
    OK(batch_outcomes, batch, outcomes, 2, NULL);
    CHECK(outcomes[0].ending == CROWNHEAD_ENDING_NONE && outcomes[1].ending == CROWNHEAD_ENDING_NO_MOVE);
    CHECK(outcomes[1].winner == CROWNHEAD_BLACK);
    OK(batch_copy_game, batch, 1, 0);
    OK(batch_position, batch, 0, &position);
    CHECK(same(position, double_jump));

    OK(game_new, position_of("B:WK32:BK1"), &game);
    shuffle_kings(game, 7);
    OK(batch_set_game, batch, 0, game);
    OK(game_position, game, &position);
    OK(move_to_actions, position, move_of(position, "28-32"), actions, 1, NULL);
    OK(batch_step_one, batch, 0, actions[0]);
    OK(batch_outcomes, batch, outcomes, 2, NULL);
    CHECK(outcomes[0].ending == CROWNHEAD_ENDING_REPETITION);
    crownhead_game_free(game);
    crownhead_batch_free(batch);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    positions_and_moves_have_the_public_layout();
    the_stated_capacities_suffice();
    games_keep_history_and_end();
    each_limit_ends_a_search();
    a_search_of_a_game_sees_its_history();
    databases_open_from_a_folder_and_from_bytes(argv[1]);
    an_engine_keeps_its_databases(argv[1]);
    a_batch_steps_a_hop_at_a_time();
    puts(crownhead_version());
}
