// Plays random games in a batch, as a learner would with its own choice of actions.

#include <crownhead.h>
#include <stdio.h>
#include <stdlib.h>

enum { GAMES = 256, STEPS = 1000 };

static uint8_t random_action(const bool mask[CROWNHEAD_ACTIONS]) {
    uint8_t legal[CROWNHEAD_ACTIONS] = {0};
    int count = 0;
    for (uint8_t action = 0; action < CROWNHEAD_ACTIONS; action++) {
        if (mask[action]) legal[count++] = action;
    }
    return legal[count > 1 ? rand() % count : 0];
}

// Counts the finished games by their winner: Black, White or nobody.
static CrownheadStatus play(CrownheadBatch *batch, long won_by[3], CrownheadError *error) {
    static bool masks[GAMES * CROWNHEAD_ACTIONS];
    uint8_t actions[GAMES];
    CrownheadOutcome outcomes[GAMES];

    for (int step = 0; step < STEPS; step++) {
        CrownheadStatus status =
            crownhead_batch_masks(batch, masks, GAMES * CROWNHEAD_ACTIONS, NULL, error);
        if (status) return status;
        for (int game = 0; game < GAMES; game++) {
            actions[game] = random_action(masks + game * CROWNHEAD_ACTIONS);
        }
        status = crownhead_batch_step(batch, actions, GAMES, error);
        if (status) return status;
        status = crownhead_batch_outcomes(batch, outcomes, GAMES, NULL, error);
        if (status) return status;
        for (int game = 0; game < GAMES; game++) {
            if (outcomes[game].ending != CROWNHEAD_ENDING_NONE) won_by[outcomes[game].winner]++;
        }
    }
    return CROWNHEAD_OK;
}

int main(void) {
    CrownheadError error;
    CrownheadBatch *batch;
    long won_by[3] = {0};

    bool failed = crownhead_batch_new(GAMES, &batch, &error) || play(batch, won_by, &error);
    crownhead_batch_free(batch);
    if (failed) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    printf("Black won %ld, White won %ld, and %ld were drawn\n", won_by[CROWNHEAD_BLACK],
           won_by[CROWNHEAD_WHITE], won_by[CROWNHEAD_NOBODY]);
    return EXIT_SUCCESS;
}
