/* A player at a sliding puzzle: the game, and what the terminal keeps beside it. */
#ifndef FIFTEEN_TERMINAL_PUZZLE_PUZZLE_SESSION_H
#define FIFTEEN_TERMINAL_PUZZLE_PUZZLE_SESSION_H

#include "puzzle/view.h"
#include "session.h"

enum autoplay { AUTOPLAY_OFF, AUTOPLAY_RUNNING, AUTOPLAY_PAUSED };

struct puzzle_session {
    struct session session;
    fifteen_game *game;
    const fifteen_game_state *state;
    struct board_view view;
    double ticked_at;
    double saved_at;
    bool follows_blank; /* The window does, until the player scrolls it. */
    uint32_t typed;     /* The start of a tile's number, or 0. */

    enum autoplay autoplay;
    int speed; /* In moves a second; 0 until the length of the solution is known. */
    double next_move_at;

    fifteen_bests bests; /* From before this game. */
    bool is_counted;     /* Its win has since been added to them. */
    bool wants_assessment;
};

/* sitting.c */

void puzzle_tick(struct puzzle_session *play);
/* Call after anything that moved a tile. */
void puzzle_notice_moves(struct puzzle_session *play);

void puzzle_handle_event(struct puzzle_session *play, struct event event);

/* advice.c: any other key than the one that began a search cancels it. */

void advice_hint(struct puzzle_session *play);
void advice_step(struct puzzle_session *play);
void advice_toggle_autoplay(struct puzzle_session *play);
void advice_change_speed(struct puzzle_session *play, bool faster);
/* Plays the automatic moves that are due. */
void advice_autoplay(struct puzzle_session *play);
void advice_assess(struct puzzle_session *play);

/* scene.c */

void scene_paint(struct puzzle_session *play);

#endif
