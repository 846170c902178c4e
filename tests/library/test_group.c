/* Generated groups, against the closure of their generators. */
#include "support/families.h"
#include "support/ration.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_GENERATORS = 4, POINTS = 8, ORDERS = 40320 };

struct closure {
    bool holds[1 << 3 * POINTS]; /* By the images, at three bits each. */
    uint32_t elements[ORDERS];
    size_t count;
    size_t visited;
};

static uint32_t pack(const uint32_t *images)
{
    uint32_t packed = 0;
    for (uint32_t point = 0; point < POINTS; point++)
        packed |= images[point] << 3 * point;
    return packed;
}

static void close_under(struct closure *closure, uint32_t generators[][POINTS], size_t count)
{
    while (closure->count > 0)
        closure->holds[closure->elements[--closure->count]] = false;
    closure->elements[closure->count++] = pack((const uint32_t[]){0, 1, 2, 3, 4, 5, 6, 7});
    closure->holds[closure->elements[0]] = true;
    for (size_t next = 0; next < closure->count; next++) {
        for (size_t i = 0; i < count; i++) {
            uint32_t images[POINTS];
            for (uint32_t point = 0; point < POINTS; point++)
                images[point] = generators[i][closure->elements[next] >> 3 * point & 7];
            if (!closure->holds[pack(images)])
                closure->elements[closure->count++] = pack(images);
            closure->holds[pack(images)] = true;
        }
    }
}

static void strike_element(void *user, const fifteen_permutation *element)
{
    struct closure *closure = user;
    bool *holds = &closure->holds[pack(fifteen_permutation_images(element))];
    assert_true(*holds);
    *holds = false;
    closure->visited++;
}

/* A few swaps, so that small and intransitive groups are common. */
static void deal_permutation(uint32_t *images, struct random *random)
{
    for (uint32_t point = 0; point < POINTS; point++)
        images[point] = point;
    for (uint32_t swaps = random_below(random, 7); swaps > 0; swaps--) {
        uint32_t a = random_below(random, POINTS);
        uint32_t b = random_below(random, POINTS);
        uint32_t image = images[a];
        images[a] = images[b];
        images[b] = image;
    }
}

static void assert_members(fifteen_context *context, const fifteen_group *group,
                           const struct closure *closure, struct random *random)
{
    for (int i = 0; i < 20; i++) {
        uint32_t images[POINTS];
        deal_permutation(images, random);
        uint32_t member = closure->elements[random_below(random, (uint32_t)closure->count)];
        for (uint32_t point = 0; i % 2 && point < POINTS; point++)
            images[point] = member >> 3 * point & 7;
        fifteen_permutation *candidate;
        bool contains;
        assert_ok(fifteen_permutation_create(context, images, POINTS, &candidate));
        assert_ok(fifteen_group_contains(group, candidate, &contains));
        assert_int_equal(contains, closure->holds[pack(images)]);
        fifteen_permutation_free(candidate);
    }
}

static void order_members_and_elements_match_the_closure(void **state)
{
    struct closure *closure = calloc(1, sizeof *closure);
    struct random random = {7};
    for (int round = 0; round < (thorough_run() ? 10000 : 200); round++) {
        uint32_t images[MOST_GENERATORS][POINTS];
        fifteen_permutation *generators[MOST_GENERATORS];
        size_t count = 1 + random_below(&random, MOST_GENERATORS - 1);
        for (size_t i = 0; i < count; i++) {
            deal_permutation(images[i], &random);
            assert_ok(fifteen_permutation_create(*state, images[i], POINTS, &generators[i]));
        }
        close_under(closure, images, count);
        fifteen_group *group;
        assert_ok(fifteen_group_from_generators(
            *state, (const fifteen_permutation *const *)generators, count, NULL, &group));
        assert_int_equal(strtoull(fifteen_group_order(group), NULL, 10), closure->count);
        assert_members(*state, group, closure, &random);
        closure->visited = 0;
        bool is_small = closure->count <= 10000;
        assert_int_equal(fifteen_group_elements(group, strike_element, closure),
                         is_small ? FIFTEEN_OK : FIFTEEN_UNSUPPORTED);
        assert_int_equal(closure->visited, is_small ? closure->count : 0);
        fifteen_group_free(group);
        for (size_t i = 0; i < count; i++)
            fifteen_permutation_free(generators[i]);
    }
    free(closure);
}

/* From generators with semicolons between. */
static fifteen_status generate(fifteen_context *context, const char *text,
                               const fifteen_limits *limits, fifteen_group **group)
{
    fifteen_permutation *generators[16];
    size_t count = 0;
    fifteen_status status = FIFTEEN_OK;
    for (size_t length; status == FIFTEEN_OK && *text; text += length + (text[length] == ';')) {
        length = strcspn(text, ";");
        status = fifteen_permutation_parse(context, text, length, FIFTEEN_PRODUCT_RIGHT_TO_LEFT,
                                           &generators[count++]);
    }
    *group = NULL;
    if (status == FIFTEEN_OK)
        status = fifteen_group_from_generators(
            context, (const fifteen_permutation *const *)generators, count, limits, group);
    while (count > 0)
        fifteen_permutation_free(generators[--count]);
    return status;
}

static const char *const known[][3] = {
    {"(11 15 12); (6 10 14 15 12 8 7); (1 5 6 10 9 13 14 15 12 8 4 3 2)", "A15", "653837184000"},
    {"(1 2 3 4 5 6 7); (2 3 4 5 6); (3 4 5); (5 6 7 8 9 10 11); (6 7 8 9 10); (7 8 9);"
     "(9 10 11 12 13 14 15); (10 11 12 13 14); (11 12 13)",
     "A15", "653837184000"},
    {"(1 2); (1 2 3 4 5 6 7 8 9)", "S9", "362880"},
    {"(1 2 3 4); (1 6 5 4)", "PGL2(5)", "120"},
    {"(1 2 3); (2 3 4)", "A4", "12"},
    {"(1 2 3 4 5 6); (2 6)(3 5)", "D6", "12"},
    {"(1 2)(3 4); (1 3)(2 4)", "C2 x C2", "4"},
    {"(1 2); (3 4); (5 6); (7 8); (1 2)(7 8)", "C2^4", "16"},
    {"(1 2); (3 4 5)", "C6", "6"},
    {"(1 2 3 4); (5 6)", "C4 x C2", "8"},
    {"(1 2)(4 5 6); (1 2 3)", "S3 x C3", "18"},
    {"(1 2)(4 5); (1 2 3)(4 5 6)", "S3", "6"},
    {"(1 2 3 4 5 6 7 8 9 10 11); (3 7 11 8)(4 10 5 6)", "M11", "7920"},
    {"(1 2 3 4 5 6 7 8 9); (1 2 3); (11 12 13 14 15 16 17 18); (11 12)", "A9 x S8", "7315660800"},
    {"(1 2 3 4 5 6 7 8 9); (1 2)(11 12); (11 12 13 14 15 16 17 18 19)", NULL, "65840947200"},
    {"(1 2 3 4)(5 6 7 8); (1 5 3 7)(2 8 4 6)", NULL, "8"},
    {"()", "1", "1"},
    {"", "1", "1"},
};

static void known_groups_have_their_names(void **state)
{
    for (size_t i = 0; i < COUNT(known); i++) {
        fifteen_group *group;
        assert_ok(generate(*state, known[i][0], NULL, &group));
        assert_string_equal(fifteen_group_order(group), known[i][2]);
        if (known[i][1])
            assert_string_equal(fifteen_group_name(group), known[i][1]);
        else
            assert_null(fifteen_group_name(group));
        assert_null(fifteen_group_states(group));
        fifteen_group_free(group);
    }
}

static bool always(void *user)
{
    (void)user;
    return true;
}

static void ignore_element(void *user, const fifteen_permutation *element)
{
    (void)user;
    (void)element;
}

static void generating_can_be_cancelled(void **state)
{
    fifteen_limits limits = {.struct_size = sizeof limits, .should_stop = always};
    for (size_t i = 0; i < 6; i++) {
        fifteen_group *group;
        assert_int_equal(generate(*state, known[i][0], &limits, &group), FIFTEEN_CANCELLED);
        assert_null(group);
    }
}

static void every_failed_allocation_is_reported_and_leaks_nothing(void **state)
{
    (void)state;
    struct ration ration;
    fifteen_context *context = rationed_context(&ration);
    long live = ration.live;
    for (size_t i = 0; i < COUNT(known); i++) {
        fifteen_status status = FIFTEEN_NO_MEMORY;
        for (long allowed = 0; status != FIFTEEN_OK; allowed++) {
            ration.until_failure = allowed;
            fifteen_group *group;
            status = generate(context, known[i][0], NULL, &group);
            if (status == FIFTEEN_OK && strlen(known[i][2]) < 3)
                status = fifteen_group_elements(group, ignore_element, NULL);
            fifteen_group_free(group);
            assert_int_equal(status, ration.until_failure < 0 ? FIFTEEN_NO_MEMORY : FIFTEEN_OK);
            assert_int_equal(ration.live, live);
        }
    }
    fifteen_context_free(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(order_members_and_elements_match_the_closure),
        cmocka_unit_test(known_groups_have_their_names),
        cmocka_unit_test(generating_can_be_cancelled),
        cmocka_unit_test(every_failed_allocation_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, context_setup, context_teardown);
}
