-- Gives the catalogue: (sku, product, category, department, price).
with shelves (shelf, department, category, prices) as (
    values
    (10, 'produce', 'fruit', map {'bananas': 1.19, 'apples': 2.29, 'oranges': 2.49, 'lemons': 1.39, 'limes': 1.29,
        'strawberries': 3.49, 'blueberries': 3.29, 'grapes': 2.79, 'avocados': 2.59}),
    (11, 'produce', 'vegetables', map {'tomatoes': 2.19, 'onions': 1.09, 'garlic': 0.79, 'potatoes': 1.99,
        'carrots': 0.89, 'lettuce': 1.19, 'cucumber': 0.89, 'peppers': 1.89, 'mushrooms': 1.69, 'spinach': 1.79}),
    (12, 'produce', 'herbs', map {'basil': 1.29, 'coriander': 0.99, 'ginger': 0.89, 'mint': 1.19}),
    (20, 'chilled', 'dairy', map {'whole milk': 1.35, 'butter': 2.69, 'yoghurt': 1.59, 'cream': 1.49, 'eggs': 2.89}),
    (21, 'chilled', 'cheese', map {'cheddar': 3.49, 'parmesan': 4.29, 'mozzarella': 1.79, 'feta': 2.39, 'brie': 3.19}),
    (22, 'chilled', 'plant based', map {'oat milk': 1.95, 'tofu': 2.29, 'hummus': 1.69}),
    (23, 'chilled', 'meat', map {'chicken': 5.49, 'minced beef': 4.79, 'bacon': 3.19, 'sausages': 3.59,
        'burgers': 4.49, 'ham': 2.59}),
    (24, 'chilled', 'fish', map {'salmon': 6.49, 'prawns': 5.29, 'mussels': 4.59}),
    (25, 'chilled', 'ready meals', map {'sandwich': 3.25, 'soup': 2.35}),
    (30, 'bakery', 'bread', map {'sliced bread': 1.49, 'baguette': 1.19, 'burger buns': 1.39, 'naan': 1.59}),
    (31, 'bakery', 'pastries', map {'croissants': 2.19, 'mince pies': 2.79}),
    (40, 'pantry', 'grains', map {'pasta': 1.29, 'rice': 1.89, 'noodles': 0.99, 'sushi rice': 2.99}),
    (41, 'pantry', 'breakfast', map {'cereal': 2.99, 'porridge oats': 1.49, 'jam': 2.19, 'honey': 3.79}),
    (42, 'pantry', 'sauces', map {'tomato sauce': 1.69, 'pesto': 2.39, 'salsa': 1.99, 'ketchup': 2.09,
        'soy sauce': 1.79, 'curry paste': 2.29, 'olive oil': 6.99}),
    (43, 'pantry', 'baking', map {'flour': 1.19, 'sugar': 1.29, 'baking powder': 1.09, 'cinnamon': 1.39}),
    (44, 'pantry', 'tins and jars', map {'baked beans': 0.95, 'coconut milk': 1.55, 'olives': 2.15}),
    (45, 'pantry', 'specialities', map {'nori': 2.89, 'wasabi': 2.49, 'saffron': 5.99}),
    (46, 'pantry', 'snacks', map {'tortilla chips': 1.89, 'crisps': 1.15, 'chocolate': 1.75, 'biscuits': 1.35,
        'crackers': 1.65}),
    (50, 'drinks', 'hot drinks', map {'coffee': 4.99, 'tea': 2.79}),
    (51, 'drinks', 'soft drinks', map {'orange juice': 2.39, 'cola': 1.85, 'sparkling water': 0.85,
        'energy drink': 1.55, 'tonic water': 1.25}),
    (52, 'drinks', 'alcohol', map {'beer': 5.99, 'red wine': 8.49, 'white wine': 7.99, 'gin': 17.99}),
    (60, 'frozen', 'frozen food', map {'pizza': 3.49, 'ice cream': 3.79, 'peas': 1.39}),
    (70, 'household', 'home', map {'toilet paper': 4.29, 'washing-up liquid': 1.59, 'bin bags': 2.19,
        'charcoal': 5.49}),
    (71, 'household', 'baby', map {'nappies': 7.49, 'baby wipes': 1.29}),
    (72, 'household', 'coffee making', map {'coffee machine': 39.99, 'coffee pods': 3.99})
)
select
    (shelf * 100 + generate_subscripts(map_keys(prices), 1))::integer as sku,
    unnest(map_keys(prices)) as product,
    category,
    department,
    unnest(map_values(prices))::decimal(6, 2) as price
from shelves
order by sku
