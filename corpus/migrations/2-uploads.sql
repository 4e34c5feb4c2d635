-- The uploads that were erased or replaced, until an update has cleared their last trace.
CREATE TABLE erasures (id TEXT NOT NULL);
