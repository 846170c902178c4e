#include "theory/group/group.h"

#include "algebra/names.h"
#include "base/memory.h"
#include "model/board.h"
#include "theory/group/counts.h"

/* Makes a string of an amount, and clears that. Returns false if memory ran out. */
static bool write_amount(fifteen_context *context, struct amount amount, char **string)
{
    struct text text = {.context = context};
    text_append_amount(&text, &amount);
    amount_clear(&amount);
    return text_finish(&text, string) == FIFTEEN_OK;
}

static fifteen_status describe_span(fifteen_group *group, struct budget *budget)
{
    struct text name = {.context = group->context};
    fifteen_status status = name_span(&group->span, budget, &name);
    struct text reason = {.context = group->context};
    text_append_proof(&reason, &group->span);
    struct amount order = {.context = group->context};
    amount_times_amount(&order, &group->span.order, 1);
    group->order_log = amount_log(&order);

    bool done = write_amount(group->context, order, &group->order);
    done &= text_finish(&reason, &group->reason) == FIFTEEN_OK;
    if (name.length > 0 || name.failed)
        done &= text_finish(&name, &group->name) == FIFTEEN_OK;
    return done ? status : FIFTEEN_NO_MEMORY;
}

/* Hands over a group that was made, and frees one that was not. */
static fifteen_status deliver(fifteen_status status, fifteen_group *made, fifteen_group **group)
{
    if (status == FIFTEEN_OK)
        *group = made;
    else
        fifteen_group_free(made);
    return status;
}

fifteen_status fifteen_group_from_generators(fifteen_context *context,
                                             const fifteen_permutation *const *generators,
                                             size_t count, const fifteen_limits *limits,
                                             fifteen_group **group)
{
    *group = NULL;
    fifteen_group *made =
        memory_duplicate(context, &(fifteen_group){.context = context}, sizeof *made);
    if (!made)
        return FAIL_NO_MEMORY(context);
    struct budget budget;
    fifteen_status status = budget_start(&budget, context, limits);
    if (status == FIFTEEN_OK)
        status = action_create(context, generators, count, &made->span.action);
    if (status == FIFTEEN_OK)
        status = span_complete(&made->span, &budget);
    if (status == FIFTEEN_OK)
        status = describe_span(made, &budget);
    return deliver(status, made, group);
}

static fifteen_status describe_zones(fifteen_group *group, const struct zones *zones)
{
    fifteen_context *context = group->context;
    struct text name = {.context = context};
    struct text reason = {.context = context};
    text_append_group_name(&name, zones);
    text_append_group_reason(&reason, zones);
    struct amount order = counts_order(zones);
    group->order_log = amount_log(&order);

    bool done = write_amount(context, order, &group->order);
    done &= text_finish(&name, &group->name) == FIFTEEN_OK;
    done &= text_finish(&reason, &group->reason) == FIFTEEN_OK;
    done = done && write_amount(context, counts_states(zones), &group->states) &&
           write_amount(context, counts_classes(zones), &group->classes) &&
           generators_create(zones, &group->generators);
    return done ? FIFTEEN_OK : FAIL_NO_MEMORY(context);
}

static fifteen_status study_goal(fifteen_group *group)
{
    struct graph_problem problem;
    fifteen_status status = graph_problem_of(group->goal, group->goal, &problem);
    if (status != FIFTEEN_OK)
        return status;
    struct zones zones;
    if (!zones_create(&problem, &zones))
        status = FAIL_NO_MEMORY(group->context);
    for (uint32_t cell = 0; status == FIFTEEN_OK && cell < problem.graph->cells; cell++)
        if (problem.goal[cell] != BLANK && zones.scratch[problem.goal[cell]]++ > 0)
            status = FAIL(group->context, FIFTEEN_BAD_INPUT,
                          "a group permutes distinct tiles, but the goal has tile %u twice",
                          problem.goal[cell]);
    if (status == FIFTEEN_OK)
        status = describe_zones(group, &zones);
    zones_free(&zones);
    return status;
}

fifteen_status fifteen_group_from_goal(const fifteen_board *goal, fifteen_group **group)
{
    *group = NULL;
    fifteen_context *context = board_context(goal);
    fifteen_group *made =
        memory_duplicate(context, &(fifteen_group){.context = context}, sizeof *made);
    if (!made)
        return FAIL_NO_MEMORY(context);
    fifteen_status status = fifteen_board_copy(goal, &made->goal);
    return deliver(status == FIFTEEN_OK ? study_goal(made) : status, made, group);
}

void fifteen_group_free(fifteen_group *group)
{
    if (!group)
        return;
    memory_free(group->context, group->name);
    memory_free(group->context, group->order);
    memory_free(group->context, group->reason);
    memory_free(group->context, group->states);
    memory_free(group->context, group->classes);
    fifteen_board_free(group->goal);
    span_free(&group->span);
    generators_free(&group->generators);
    memory_free(group->context, group);
}

const char *fifteen_group_name(const fifteen_group *group)
{
    return group->name;
}

const char *fifteen_group_order(const fifteen_group *group)
{
    return group->order;
}

const char *fifteen_group_reason(const fifteen_group *group)
{
    return group->reason;
}

const char *fifteen_group_states(const fifteen_group *group)
{
    return group->states;
}

const char *fifteen_group_classes(const fifteen_group *group)
{
    return group->classes;
}
