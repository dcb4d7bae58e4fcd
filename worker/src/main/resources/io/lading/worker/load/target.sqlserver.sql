-- name: surrogate
{name} bigint IDENTITY PRIMARY KEY

-- name: unique-key
UNIQUE NONCLUSTERED ({columns})

-- name: update
UPDATE t SET {assignments} FROM {target} t JOIN ({rows}) s ON {same_key} WHERE {differs}

-- name: delete
DELETE t FROM {target} t WHERE {condition}

-- name: delete-some
DELETE TOP ({most}) t FROM {target} t WHERE {condition}
