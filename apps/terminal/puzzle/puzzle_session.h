/* A sliding puzzle in the terminal: the library's game, and the state of the interface around it.
 */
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
    bool follows_blank; /* Keep the blank in view, until the player scrolls. */
    uint32_t typed;     /* The digits of a tile's number that have been typed so far, or 0. */

    enum autoplay autoplay;
    int speed; /* In moves a second; 0 until the length of the solution is known. */
    double next_move_at;

    fifteen_bests bests; /* From before this game. */
    bool is_counted;     /* This game's win has been recorded. */
    bool wants_assessment;
};

/* puzzle_session.c */

void puzzle_tick(struct puzzle_session *play);
/* Call after anything that moved a tile. */
void puzzle_notice_moves(struct puzzle_session *play);

void puzzle_handle_event(struct puzzle_session *play, struct event event);

/* advice.c. A search is cancelled by any key other than the one that began it. */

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
