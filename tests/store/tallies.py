"""The tallies as they are kept, and as a count of the rows gives them."""

KEPT = "SELECT * FROM tallies ORDER BY 1, 2"
RECOUNTED = """
    SELECT 'accounts', platform, count(*) FROM accounts GROUP BY 2
    UNION ALL SELECT 'members', platform, count(*) FROM accounts WHERE chosen GROUP BY 2
    UNION ALL SELECT 'unreachable', platform, count(*) FROM accounts WHERE NOT reachable GROUP BY 2
    UNION ALL SELECT 'wins', day, count(*) FROM kept_wins GROUP BY 2
    UNION ALL SELECT 'last_wins', day, count(*)
    FROM (SELECT max(day) AS day FROM kept_wins GROUP BY person_id) GROUP BY 2
    ORDER BY 1, 2"""
