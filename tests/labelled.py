"""Invented cases with stated answers, enough of them to learn from."""

import random

# Each charge's article, its usual terms in months, and things that such a story tells.
ENGLISH = {
    "Theft": ("320", (2, 3, 4), "pocketed shelf wallet cashier bicycle unattended handbag till shop"),
    "Drunk driving": ("185-3", (6, 7, 8), "beer steering breath swerved motorway whisky patrol lane kerb"),
    "Robbery": ("328", (60, 66, 72), "knife threatened masked alley demanded throat fled jeweller pistol"),
}
CHINESE = {
    "竊盜": ("刑法第320條", (2, 3, 4), "徒手竊取 不法所有 貨架 得手 店員 皮包 趁人不注意 商品 藏放"),
    "酒駕": ("刑法第185條之3", (6, 7, 8), "飲用啤酒 不能安全駕駛 酒精濃度 呼氣 騎乘機車 攔檢 上路 高粱 搖晃"),
    "強盜": ("刑法第328條", (60, 66, 72), "持刀 不能抗拒 脅迫 交出財物 兇狠 蒙面 抵住 恐怖 捆綁"),
}
_FILLERS = (
    "morning evening street corner rain neighbour passenger station market winter bridge doorway",
    "上午 傍晚 公園 附近 朋友 隨即 離去 發現 報警 車站 市場 平靜",
)


def story(charge, random_source, kinds=ENGLISH):
    words = random_source.sample(kinds[charge][2].split(), 6)
    words += random_source.sample(_FILLERS[kinds is CHINESE].split(), 5)
    random_source.shuffle(words)
    if kinds is CHINESE:
        return "被告" + "，".join(words) + "。"
    return "It is said that there was " + " and then the ".join(words) + "."


def cases(count, kinds=ENGLISH, prefix="case"):
    random_source = random.Random(prefix)
    return [
        {
            "id": f"{prefix}-{number}",
            "text": story(charge, random_source, kinds),
            "charge": charge,
            "articles": [kinds[charge][0]],
            "months": random_source.choice(kinds[charge][1]),
        }
        for number in range(count)
        for charge in [list(kinds)[number % len(kinds)]]
    ]


def unlabelled(rows):
    return [{"id": row["id"], "text": row["text"]} for row in rows]
