from ladder import tasks


def sweep():
    """All that the runner does between two requests: the sweep, and then each waiting job."""
    tasks.sweep()
    # Twice, because an import leaves ratings to work out.
    for _round in range(2):
        for task, args in tasks.waiting_jobs():
            task(*args)
