#include "inbox.h"

#include "app.h"

void inbox_fill(struct inbox *inbox)
{
    if (app_stopping() && !inbox->has_passed_on_signal) {
        post_send(0, SUBJECT_INTERRUPT, NULL);
        inbox->has_passed_on_signal = true;
    }
    struct message **end = &inbox->first;
    for (struct message *message; (message = post_receive()); *end = message) {
        if (message->subject == SUBJECT_RECALL || message->subject == SUBJECT_QUIT)
            inbox->is_recalled = true;
        while (*end)
            end = &(*end)->next;
    }
}

struct message *inbox_take(struct inbox *inbox)
{
    struct message *message = inbox->first;
    inbox->first = message->next;
    return message;
}
