/* The fifteen command. */
#include "dispatch.h"
#include "interrupt.h"

int main(int argc, char **argv)
{
    output_start();
    return interrupt_finish(dispatch(argc, argv));
}
